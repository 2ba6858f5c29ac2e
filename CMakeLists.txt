cmake_minimum_required(VERSION 3.25)
project(hoshi VERSION 0.1.0 DESCRIPTION "An exact Go rules engine on SIMD kernels" LANGUAGES CXX)

option(HOSHI_BUILD_TESTS "Build the tests" OFF)
option(HOSHI_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(HOSHI_BUILD_PYTHON "Build the Python package, which needs nanobind" OFF)
option(HOSHI_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
set(HOSHI_SHARED_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Test data and the yardstick; what needs them is skipped when they are absent")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(GNUInstallDirs)
include(cmake/warnings.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(kernels)
add_subdirectory(lib)
add_subdirectory(tools/cli)
include(cmake/install.cmake)

if(HOSHI_BUILD_PYTHON)
  add_subdirectory(tools/python)
endif()
if(HOSHI_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(HOSHI_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
