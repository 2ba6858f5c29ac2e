# A library of its own, which is not installed: only `hoshi bench` and bench/ link it.
#   cases/   what is timed, and its inputs
#   plugin/  loading, checking and timing the user's kernel; it builds on cases/
#   report/  timing any cases in rounds, and showing, saving and comparing the results
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(hoshi_benchmarking STATIC ${sources})
hoshi_unity_group(timed cases/*.cpp plugin/*.cpp)
target_include_directories(hoshi_benchmarking PUBLIC ..)
target_link_libraries(hoshi_benchmarking
  PUBLIC hoshi_internal
  PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

# The compiler and the flags that a report records. Warnings change no timing, and are left out.
function(hoshi_options_of target variable)
  set(options "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>>")
  set(${variable} "$<JOIN:$<FILTER:${options},EXCLUDE,^-W|ggc>, >" PARENT_SCOPE)
endfunction()

set(flags "${CMAKE_CXX_FLAGS} ")
foreach(config IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
  string(TOUPPER ${config} upper_config)
  string(APPEND flags "$<$<CONFIG:${config}>:${CMAKE_CXX_FLAGS_${upper_config}}>")
endforeach()
foreach(backend scalar sse42 avx2 avx512 neon)
  if(TARGET hoshi_kernels_${backend})
    hoshi_options_of(hoshi_kernels_${backend} options)
    string(APPEND flags " [${backend}: ${options}]")
  endif()
endforeach()
file(GENERATE OUTPUT ./$<CONFIG>/build_settings.hpp CONTENT "\
#pragma once
inline constexpr char build_compiler[] = \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";
inline constexpr char build_flags[] = R\"flags(${flags})flags\";
" CONDITION $<COMPILE_LANGUAGE:CXX> TARGET hoshi_benchmarking)
target_include_directories(hoshi_benchmarking PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>)
hoshi_cold_sources(hoshi_benchmarking
  report/*.cpp plugin/isolation.cpp plugin/plugin_engine.cpp plugin/validation.cpp)
