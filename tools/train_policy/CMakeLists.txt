# It plays the policy with the kernel's own code. On x86-64 it needs AVX2.
add_executable(hoshi_train_policy examples.cpp gradients.cpp main.cpp parameters.cpp)
target_link_libraries(hoshi_train_policy PRIVATE hoshi_internal)
target_include_directories(hoshi_train_policy PRIVATE "${PROJECT_SOURCE_DIR}/kernels")
target_include_directories(hoshi_train_policy SYSTEM PRIVATE ${xsimd_INCLUDE_DIRS})
target_compile_definitions(hoshi_train_policy PRIVATE HOSHI_TARGET=trainer)
if(TARGET hoshi_kernels_avx2)
  set_source_files_properties(gradients.cpp PROPERTIES
    COMPILE_DEFINITIONS HOSHI_TARGET_AVX2 COMPILE_OPTIONS "-mavx2;-mbmi;-mbmi2;-mpopcnt")
else()
  target_compile_definitions(hoshi_train_policy PRIVATE HOSHI_TARGET_SCALAR)
endif()
