# libFuzzer comes with clang. The preset "fuzz" instruments the library for it.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  # The kernels read no text, and are slow to build and to run when instrumented.
  get_property(kernel_targets DIRECTORY "${PROJECT_SOURCE_DIR}/kernels" PROPERTY BUILDSYSTEM_TARGETS)
  set_property(TARGET ${kernel_targets} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)

  add_custom_target(hoshi_fuzzers)
  file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
  foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM name)
    add_executable(hoshi_${name} ${source})
    target_include_directories(hoshi_${name} PRIVATE ..)
    target_link_libraries(hoshi_${name} PRIVATE hoshi_internal)
    target_link_options(hoshi_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(hoshi_fuzzers hoshi_${name})
  endforeach()
endif()
