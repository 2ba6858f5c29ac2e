# What the command line and the Python extension share.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(hoshi_common STATIC ${sources})
target_include_directories(hoshi_common PUBLIC ..)
target_link_libraries(hoshi_common PUBLIC hoshi_internal nlohmann_json::nlohmann_json)
target_compile_options(hoshi_common PRIVATE $<$<CONFIG:Release>:-Og>)
