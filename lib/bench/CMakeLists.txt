# A library of its own, which is not installed: only `hoshi bench` and bench/ link it.
add_library(hoshi_benchmarking STATIC
  answer_check.cpp
  batches.cpp
  board_cases.cpp
  catalog.cpp
  chart.cpp
  compare.cpp
  guest.cpp
  guest_cases.cpp
  inputs.cpp
  isolation.cpp
  kernel_cases.cpp
  machine.cpp
  playout_check.cpp
  questions.cpp
  report_file.cpp
  rounds.cpp
  statistics.cpp
  table.cpp
  training_cases.cpp
  uniformity.cpp
)
target_link_libraries(hoshi_benchmarking
  PUBLIC hoshi_internal
  PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

# The compiler and the flags that a report records. Warnings change no timing, and are left out.
function(hoshi_options_of target variable)
  set(options "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>>")
  set(${variable} "$<JOIN:$<FILTER:${options},EXCLUDE,^-W>, >" PARENT_SCOPE)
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
file(GENERATE OUTPUT $<CONFIG>/build_settings.hpp CONTENT "\
#pragma once
inline constexpr char build_compiler[] = \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";
inline constexpr char build_flags[] = R\"flags(${flags})flags\";
" CONDITION $<COMPILE_LANGUAGE:CXX> TARGET hoshi_benchmarking)
target_include_directories(hoshi_benchmarking PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>)
