# Several source files are compiled as one, which reads the headers and instantiates their templates
# once. The private names of such files must differ. A file with options of its own stays apart.

# hoshi_unity_group(TARGET GROUP [COLD] PATTERNS...) puts the target's files that match in one group.
# A later call overrides an earlier one. A cold group is optimised less, as its speed does not matter.
function(hoshi_unity_group target group)
  cmake_parse_arguments(PARSE_ARGV 2 is COLD "" "")
  file(GLOB_RECURSE sources ${is_UNPARSED_ARGUMENTS})
  set_property(SOURCE ${sources} PROPERTY UNITY_GROUP ${group})
  if(is_COLD)
    set(unity_file "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx")
    set_property(SOURCE "${unity_file}" PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# hoshi_unity_build(TARGETS...) compiles each group as one file. Files without a group are grouped by
# their folders.
function(hoshi_unity_build)
  foreach(target IN LISTS ARGN)
    if(NOT TARGET ${target})
      continue()
    endif()
    set_target_properties(${target} PROPERTIES
      UNITY_BUILD ON
      UNITY_BUILD_MODE GROUP
      UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)"
      PRECOMPILE_HEADERS "")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      target_compile_options(${target} PRIVATE
        # g++ takes an included source file for a header, where a private type would be a mistake.
        -Wno-subobject-linkage
        # Collecting its garbage only from 700 MB on saves a twentieth of the time.
        --param=ggc-min-heapsize=700000)
    endif()

    get_target_property(base ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${base}")
      get_source_file_property(group "${source}" TARGET_DIRECTORY ${target} UNITY_GROUP)
      if(group)
        continue()
      endif()
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${group})
    endforeach()
  endforeach()
endfunction()
