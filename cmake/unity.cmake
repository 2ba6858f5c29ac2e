# Several source files are compiled as one, which reads the headers and instantiates their templates
# once. The private names of such files must differ. A file with options of its own stays apart.
include_guard()

# hoshi_unity_group(GROUP PATTERNS...) puts the files that match in one group. A later call overrides
# an earlier one.
function(hoshi_unity_group group)
  file(GLOB_RECURSE sources ${ARGN})
  set_property(SOURCE ${sources} PROPERTY UNITY_GROUP ${group})
endfunction()

# hoshi_move_sources(FROM TO GROUP PATTERNS...) moves those of a target's files that match to another
# target, and puts them in one group.
function(hoshi_move_sources from to group)
  file(GLOB_RECURSE matching ${ARGN})
  get_target_property(sources ${from} SOURCES)
  foreach(source IN LISTS matching)
    if(source IN_LIST sources)
      list(REMOVE_ITEM sources ${source})
      target_sources(${to} PRIVATE ${source})
      hoshi_unity_group(${group} ${source})
    endif()
  endforeach()
  set_property(TARGET ${from} PROPERTY SOURCES ${sources})
endfunction()

# hoshi_compile_apart(TARGET GROUP PATTERNS...) makes the target's files that match the object library
# TARGET_GROUP, with the settings that the target has so far. Make starts it without waiting for
# the target's other parts.
function(hoshi_compile_apart target group)
  set(objects ${target}_${group})
  add_library(${objects} OBJECT)
  hoshi_move_sources(${target} ${objects} ${group} ${ARGN})
  foreach(name COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_LIBRARIES)
    get_property(value TARGET ${target} PROPERTY ${name})
    set_property(TARGET ${objects} PROPERTY ${name} ${value})
  endforeach()
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  hoshi_unity_build(${objects})
endfunction()

# hoshi_cold_sources(TARGET PATTERNS...) compiles the target's files that match with -Og, which takes a
# third less time than -O1, as their speed does not matter.
function(hoshi_cold_sources target)
  hoshi_compile_apart(${target} cold ${ARGN})
  target_compile_options(${target}_cold PRIVATE $<$<CONFIG:Release>:-Og>)
endfunction()

# hoshi_unity_build(TARGETS...) compiles each group as one file. Files without a group are grouped by
# their folders.
function(hoshi_unity_build)
  foreach(target IN LISTS ARGN)
    if(NOT HOSHI_UNITY_BUILD OR NOT TARGET ${target})
      continue()
    endif()
    get_target_property(base ${target} SOURCE_DIR)
    cmake_path(RELATIVE_PATH base BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE folder)
    if(folder IN_LIST HOSHI_FILE_BY_FILE)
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
