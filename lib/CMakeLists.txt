add_library(hoshi STATIC)
add_library(hoshi::hoshi ALIAS hoshi)
target_compile_features(hoshi PUBLIC cxx_std_20)
target_include_directories(hoshi
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hoshi PRIVATE hoshi_kernels TBB::tbb fmt::fmt ZLIB::ZLIB LibArchive::LibArchive
                                    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
                                    $<BUILD_INTERFACE:${utf8cpp_target}>)
target_compile_definitions(hoshi PRIVATE HOSHI_VERSION="${PROJECT_VERSION}")
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
hoshi_embed(hoshi "${PROJECT_SOURCE_DIR}/data/tactical-policy.txt" tactical_policy_text)

# The library with its private headers, for this project's own programs.
add_library(hoshi_internal INTERFACE)
target_include_directories(hoshi_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hoshi_internal INTERFACE hoshi hoshi_kernels fmt::fmt
                                               nlohmann_json::nlohmann_json)

# Lowest first: a folder may include only from those before it in this list.
set(layers core os reference board score batch io playout life dataset env search ko gtp play conform)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  target_sources(hoshi PRIVATE ${sources})
endforeach()
# Groups compile in the order of their first files, and the quickest should come last.
hoshi_unity_group(hoshi rules core/*.cpp reference/*.cpp board/*.cpp score/*.cpp batch/*.cpp
                  playout/*.cpp env/*.cpp ko/*.cpp)
hoshi_unity_group(hoshi games os/*.cpp io/*.cpp life/*.cpp dataset/*.cpp search/*.cpp
                  play/*.cpp)
hoshi_unity_group(hoshi cold COLD gtp/*.cpp conform/*.cpp io/picture.cpp io/json.cpp
                  io/rules_text.cpp playout/partial_result_json.cpp dataset/manifest.cpp)

# glibc has iconv. Where GNU libiconv is installed too, as conda does, its header may come first.
find_library(HOSHI_LIBICONV iconv)
mark_as_advanced(HOSHI_LIBICONV)
if(HOSHI_LIBICONV)
  target_link_libraries(hoshi PRIVATE "${HOSHI_LIBICONV}")
endif()
