add_executable(hoshi_bench area.cpp cases.cpp main.cpp pairs.cpp playouts.cpp queue_fill.cpp)
target_link_libraries(hoshi_bench PRIVATE hoshi_benchmarking benchmark::benchmark)

# Built as its own first lines ask. Its code is frozen, since every published ratio depends on it.
add_executable(yardstick yardstick.cpp)
set_target_properties(yardstick PROPERTIES
  COMPILE_OPTIONS "-O3;-march=native"
  POSITION_INDEPENDENT_CODE OFF)
add_dependencies(hoshi_bench yardstick)
target_compile_definitions(hoshi_bench PRIVATE HOSHI_BUILD_DIR="${PROJECT_BINARY_DIR}")
