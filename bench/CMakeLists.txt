add_executable(hoshi_bench area.cpp cases.cpp main.cpp pairs.cpp playouts.cpp queue_fill.cpp)
target_link_libraries(hoshi_bench PRIVATE hoshi_benchmarking benchmark::benchmark)

set(yardstick_source "${HOSHI_SHARED_DIR}/yardstick/yardstick.cpp")
if(EXISTS "${yardstick_source}")
  # Built as its own first lines ask.
  add_executable(yardstick "${yardstick_source}")
  set_target_properties(yardstick PROPERTIES
    COMPILE_OPTIONS "-O3;-march=native"
    POSITION_INDEPENDENT_CODE OFF
    EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(hoshi_bench yardstick)
endif()
target_compile_definitions(hoshi_bench PRIVATE HOSHI_BUILD_DIR="${PROJECT_BINARY_DIR}")
