# A library of its own, which is not installed: only `hoshi bench` and bench/ link it.
add_library(hoshi_benchmarking STATIC
  board_cases.cpp
  catalog.cpp
  inputs.cpp
  kernel_cases.cpp
)
target_link_libraries(hoshi_benchmarking PUBLIC hoshi_internal)
