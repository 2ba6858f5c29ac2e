# An object library, so that the tests can link the same commands to faulty kernels.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hoshi_commands OBJECT ${sources})
target_link_libraries(hoshi_commands
  PUBLIC hoshi_benchmarking hoshi_common TBB::tbb
  PRIVATE CLI11::CLI11)
# Nothing here is hot, and CLI11 and nlohmann-json take twice as long to compile at -O3.
target_compile_options(hoshi_commands PRIVATE $<$<CONFIG:Release>:-Og>)
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(hoshi_cli)
target_link_libraries(hoshi_cli PRIVATE hoshi_commands)
set_target_properties(hoshi_cli PROPERTIES OUTPUT_NAME hoshi)
