# A library of its own, which is not installed: only `hoshi bench` and bench/ link it.
#   cases/   what is timed, and its inputs
#   guest/   loading, checking and timing the user's kernel; it builds on cases/
#   report/  timing any cases in rounds, and showing, saving and comparing the results
add_library(hoshi_benchmarking STATIC
  cases/board_cases.cpp
  cases/catalog.cpp
  cases/inputs.cpp
  cases/kernel_cases.cpp
  cases/selection.cpp
  cases/shared_work.cpp
  cases/training_cases.cpp
  guest/admission.cpp
  guest/answer_check.cpp
  guest/batches.cpp
  guest/fault.cpp
  guest/guest.cpp
  guest/isolation.cpp
  guest/playout_check.cpp
  guest/questions.cpp
  guest/uniformity.cpp
  report/chart.cpp
  report/compare.cpp
  report/grid.cpp
  report/json.cpp
  report/machine.cpp
  report/rounds.cpp
  report/statistics.cpp
  report/table.cpp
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
file(GENERATE OUTPUT ./$<CONFIG>/build_settings.hpp CONTENT "\
#pragma once
inline constexpr char build_compiler[] = \"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";
inline constexpr char build_flags[] = R\"flags(${flags})flags\";
" CONDITION $<COMPILE_LANGUAGE:CXX> TARGET hoshi_benchmarking)
target_include_directories(hoshi_benchmarking PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>)
