# A project of its own, which tests/cli/test_other_cpus.py builds for the CPUs that it emulates.
cmake_minimum_required(VERSION 3.25)
project(hoshi_kernel_check LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")

# A cross compiler must not see the rest of this machine's include folder.
foreach(header xsimd/xsimd.hpp fmt/format.h)
  cmake_path(GET header PARENT_PATH library)
  find_path(${library}_parent ${header} PATHS /usr/include REQUIRED)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
  file(CREATE_LINK "${${library}_parent}/${library}" "${PROJECT_BINARY_DIR}/include/${library}" SYMBOLIC)
endforeach()
include_directories(SYSTEM "${PROJECT_BINARY_DIR}/include")

add_subdirectory("${root}/kernels" kernels)

add_executable(kernel_check main.cpp
  ${root}/lib/core/point.cpp ${root}/lib/core/text.cpp
  ${root}/lib/reference/area.cpp ${root}/lib/reference/game.cpp ${root}/lib/reference/grid.cpp
  ${root}/lib/reference/playout.cpp ${root}/lib/reference/tactical_policy.cpp
  ${root}/lib/reference/queue_playout.cpp ${root}/lib/reference/retirement.cpp
  ${root}/lib/core/tactical_weights.cpp)
target_sources(kernel_check PRIVATE
  ${root}/lib/network/forward_pass.cpp ${root}/lib/network/model.cpp ${root}/lib/os/huge_pages.cpp
  ${root}/lib/reference/network.cpp)
include("${root}/cmake/embed.cmake")
hoshi_embed(kernel_check "${root}/data/tactical-policy.txt" tactical_policy_text)
set_target_properties(kernel_check PROPERTIES UNITY_BUILD ON)
target_include_directories(kernel_check PRIVATE ${root}/lib ${root}/lib/include ${root}/tests)
target_compile_definitions(kernel_check PRIVATE FMT_HEADER_ONLY)
target_compile_options(kernel_check PRIVATE -O1)
target_link_libraries(kernel_check PRIVATE hoshi_kernels -static)
