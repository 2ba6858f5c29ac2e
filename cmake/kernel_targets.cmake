# hoshi_add_backend(NAME FLAGS...) compiles the files of hoshi_kernel_sources for one instruction set,
# in the namespace hoshi::kernels::NAME.
function(hoshi_add_backend name)
  set(objects hoshi_kernels_${name})
  string(TOUPPER ${name} upper_name)
  add_library(${objects} OBJECT ${hoshi_kernel_sources})
  hoshi_unity_build(${objects})
  target_compile_definitions(${objects} PRIVATE HOSHI_TARGET=${name} HOSHI_TARGET_${upper_name})
  target_include_directories(${objects} PRIVATE . include)
  # Not the target `xsimd`: Debian's asks for a library xtl that it does not need.
  target_include_directories(${objects} SYSTEM PRIVATE ${xsimd_INCLUDE_DIRS})
  target_compile_options(${objects} PRIVATE ${ARGN}
    # g++ would pack the four neighbours of a move into vectors, at twice the cost.
    -fno-tree-slp-vectorize
    # g++ would regroup the long runs of AND and OR until their values no longer fit the registers.
    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc$<SEMICOLON>-fno-tree-ter>
    # Clang's gnu::flatten inlines only one level of calls.
    $<$<AND:$<CXX_COMPILER_ID:Clang>,$<NOT:$<CONFIG:Debug>>>:-mllvm$<SEMICOLON>-inline-threshold=20000>)
  target_sources(hoshi_kernels PRIVATE $<TARGET_OBJECTS:${objects}>)
endfunction()
