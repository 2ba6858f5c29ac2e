add_library(hoshi STATIC)
add_library(hoshi::hoshi ALIAS hoshi)
target_compile_features(hoshi PUBLIC cxx_std_20)
target_include_directories(hoshi
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hoshi PRIVATE hoshi_kernels TBB::tbb fmt::fmt)
target_compile_definitions(hoshi PRIVATE HOSHI_VERSION="${PROJECT_VERSION}")

# The library with its private headers, for this project's own programs.
add_library(hoshi_internal INTERFACE)
target_include_directories(hoshi_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(hoshi_internal INTERFACE hoshi hoshi_kernels fmt::fmt)

# Lowest first: a folder may include only from those above it in this list.
add_subdirectory(core)
add_subdirectory(reference)
add_subdirectory(game)
add_subdirectory(formats)
add_subdirectory(playout)
add_subdirectory(life)
add_subdirectory(data)
add_subdirectory(env)
add_subdirectory(search)
add_subdirectory(selfplay)
add_subdirectory(engine)
add_subdirectory(ko)
add_subdirectory(bench EXCLUDE_FROM_ALL)
