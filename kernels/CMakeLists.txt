include(${CMAKE_CURRENT_LIST_DIR}/../cmake/kernel_targets.cmake)

add_library(hoshi_kernels STATIC dispatch.cpp)
target_include_directories(hoshi_kernels
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)

# Each of these is compiled once for every back end.
set(hoshi_kernel_sources
  targets/playouts.cpp
  targets/rollouts.cpp
  targets/stepping.cpp
  targets/table.cpp
)

hoshi_add_backend(scalar -fno-tree-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  hoshi_add_backend(sse42 -msse4.2 -mpopcnt)
  hoshi_add_backend(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  hoshi_add_backend(avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl
                    -mbmi -mbmi2 -mpopcnt)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  hoshi_add_backend(neon)
endif()
