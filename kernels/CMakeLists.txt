# include/hoshi_kernels/dispatch.hpp says how to add a family of kernels.
include(${CMAKE_CURRENT_LIST_DIR}/../cmake/unity.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/../cmake/kernel_targets.cmake)

file(GLOB baseline_sources CONFIGURE_DEPENDS dispatch.cpp find/*.cpp)
add_library(hoshi_kernels STATIC ${baseline_sources})
target_include_directories(hoshi_kernels
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE .)

# Each of these is compiled once for every back end.
file(GLOB hoshi_kernel_sources CONFIGURE_DEPENDS targets/*.cpp)
# A program that only counts must not link the other kernels.
hoshi_unity_group(scoring targets/scoring.cpp)
# A network rounds alike on every target, so the compiler may fuse no product with a sum by itself.
set_source_files_properties(targets/network.cpp PROPERTIES COMPILE_OPTIONS
  "-ffp-contract=off;$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,hoshi_kernels_avx2>:-mfma>")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  # Many tests evaluate positions, which a sanitized kernel does far too slowly unless it is optimised.
  set_property(SOURCE targets/network.cpp APPEND PROPERTY COMPILE_OPTIONS -O2)
endif()

hoshi_add_backend(scalar -fno-tree-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  hoshi_add_backend(sse42 -msse4.2 -mpopcnt)
  hoshi_add_backend(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  hoshi_add_backend(avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl
                    -mbmi -mbmi2 -mpopcnt)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  hoshi_add_backend(neon)
endif()
