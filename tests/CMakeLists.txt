# Every .cpp file in these folders is part of the one test program.
file(GLOB test_sources CONFIGURE_DEPENDS support/*.cpp unit/*.cpp differential/*.cpp)
add_executable(hoshi_tests ${test_sources})
target_include_directories(hoshi_tests PRIVATE .)
target_link_libraries(hoshi_tests PRIVATE hoshi_benchmarking hoshi_internal GTest::gtest_main)
target_compile_definitions(hoshi_tests PRIVATE HOSHI_SHARED_DIR="${HOSHI_SHARED_DIR}"
  HOSHI_CASES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/cases"
  HOSHI_KO_SUITE_DIR="${PROJECT_SOURCE_DIR}/data/ko-suite")
# The time goes into the library, so the tests themselves are compiled the quick way.
target_compile_options(hoshi_tests PRIVATE -O0)
target_precompile_headers(hoshi_tests PRIVATE <gtest/gtest.h>)

# A kernel with a fault inside it is compiled like the scalar back end, in a namespace of its own.
add_library(hoshi_faulty_kernels OBJECT faulty/early_retirement.cpp)
target_compile_definitions(hoshi_faulty_kernels PRIVATE HOSHI_TARGET=faulty HOSHI_TARGET_SCALAR)
target_include_directories(hoshi_faulty_kernels PRIVATE . ../kernels ../kernels/include)
target_compile_options(hoshi_faulty_kernels PRIVATE -O0)
target_link_libraries(hoshi_tests PRIVATE hoshi_faulty_kernels)

include(GoogleTest)
gtest_discover_tests(hoshi_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

add_executable(hoshi_faulty faulty/dispatch.cpp)
target_link_libraries(hoshi_faulty PRIVATE hoshi_commands)

# Tests that run whole programs carry the label "external".
find_package(Python REQUIRED COMPONENTS Interpreter)
file(GLOB program_tests CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" cli/test_*.py python/test_*.py)
if(NOT HOSHI_BUILD_PYTHON)
  list(FILTER program_tests EXCLUDE REGEX "^python/")
endif()
foreach(file IN LISTS program_tests)
  cmake_path(REMOVE_EXTENSION file OUTPUT_VARIABLE name)
  add_test(NAME ${name} COMMAND Python::Interpreter -m pytest -q -rs -p no:cacheprovider
                                "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
  set_tests_properties(${name} PROPERTIES
    LABELS external
    SKIP_RETURN_CODE 5 # A whole file was skipped.
    COST 1 # They start before the many short tests, which then fill the gaps.
    ENVIRONMENT "HOSHI_BUILD_DIR=${PROJECT_BINARY_DIR};HOSHI_SHARED_DIR=${HOSHI_SHARED_DIR}")
endforeach()

add_subdirectory(fuzz)
