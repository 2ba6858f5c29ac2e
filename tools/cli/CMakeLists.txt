# An object library, so that the tests can link the same commands to faulty kernels.
add_library(hoshi_commands OBJECT
  backends.cpp
  bench.cpp
  check.cpp
  dataset.cpp
  dataset_common.cpp
  export.cpp
  gtp.cpp
  handicap.cpp
  interrupt.cpp
  ko.cpp
  ko_generate.cpp
  ko_test.cpp
  main.cpp
  match.cpp
  options.cpp
  output.cpp
  parser.cpp
  perft.cpp
  playout.cpp
  playout_files.cpp
  progress_bar.cpp
  records.cpp
  score.cpp
  selfplay.cpp
  shortage.cpp
)
target_link_libraries(hoshi_commands
  PUBLIC hoshi_benchmarking hoshi_internal TBB::tbb
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Nothing here is hot, and CLI11 and nlohmann-json take twice as long to compile at -O3.
target_compile_options(hoshi_commands PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(hoshi_cli)
target_link_libraries(hoshi_cli PRIVATE hoshi_commands)
set_target_properties(hoshi_cli PROPERTIES OUTPUT_NAME hoshi)
