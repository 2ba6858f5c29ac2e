# hoshi::rules is the board, the rules, counting and SGF text. hoshi::hoshi is everything.
add_library(hoshi_rules STATIC)
add_library(hoshi::rules ALIAS hoshi_rules)
set_target_properties(hoshi_rules PROPERTIES EXPORT_NAME rules)
target_compile_features(hoshi_rules PUBLIC cxx_std_20)
target_include_directories(hoshi_rules
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hoshi_rules PRIVATE hoshi_kernels fmt::fmt $<BUILD_INTERFACE:${utf8cpp_target}>)
target_compile_definitions(hoshi_rules PRIVATE HOSHI_VERSION="${PROJECT_VERSION}")

# glibc has iconv. Where GNU libiconv is installed too, as conda does, its header may come first.
find_library(HOSHI_LIBICONV iconv)
mark_as_advanced(HOSHI_LIBICONV)
if(HOSHI_LIBICONV)
  target_link_libraries(hoshi_rules PRIVATE "${HOSHI_LIBICONV}")
endif()

add_library(hoshi STATIC)
add_library(hoshi::hoshi ALIAS hoshi)
target_include_directories(hoshi PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hoshi
  PUBLIC hoshi_rules
  PRIVATE hoshi_kernels TBB::tbb fmt::fmt ZLIB::ZLIB LibArchive::LibArchive
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
hoshi_embed(hoshi "${PROJECT_SOURCE_DIR}/data/tactical-policy.txt" tactical_policy_text)
hoshi_embed_bytes(hoshi "${PROJECT_SOURCE_DIR}/data/network.bin.gz" built_in_network)

# The library with its private headers, for this project's own programs.
add_library(hoshi_internal INTERFACE)
target_include_directories(hoshi_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hoshi_internal INTERFACE hoshi hoshi_kernels fmt::fmt
                                               nlohmann_json::nlohmann_json)

# Lowest first: a folder may include only from those before it in this list.
set(layers core os reference board score batch io playout network life dataset env search ko gtp play conform)
foreach(layer IN LISTS layers)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  target_sources(hoshi PRIVATE ${sources})
endforeach()

# The linker takes a group whole, so a program that only plays moves gets only the first of these.
set(board_files core/*.cpp board/*.cpp)
set(score_files score/*.cpp reference/area.cpp reference/grid.cpp reference/territory.cpp)
set(sgf_files io/sgf/*.cpp io/charset.cpp io/game_info.cpp io/game_result.cpp io/input.cpp
              io/rules_text.cpp)
foreach(group board score sgf)
  hoshi_move_sources(hoshi hoshi_rules ${group} ${${group}_files})
endforeach()
# Perft needs threads, and only playouts need the policy's weights.
hoshi_move_sources(hoshi_rules hoshi batches board/perft.cpp core/tactical_weights.cpp)

hoshi_cold_sources(hoshi
  os/*.cpp gtp/*.cpp conform/*.cpp io/picture.cpp io/json.cpp playout/partial_result_json.cpp
  dataset/dataset_*.cpp dataset/folder.cpp dataset/manifest.cpp dataset/plan.cpp
  play/even_komi.cpp play/gtp.cpp play/match*.cpp play/program.cpp play/split_command.cpp
  play/selfplay/job.cpp play/selfplay/options.cpp play/selfplay/sgf_files.cpp)
hoshi_compile_apart(hoshi games io/*.cpp life/*.cpp dataset/*.cpp search/*.cpp play/*.cpp)
hoshi_compile_apart(hoshi batches board/*.cpp core/*.cpp reference/*.cpp batch/*.cpp playout/*.cpp
                    network/*.cpp env/*.cpp ko/*.cpp)
