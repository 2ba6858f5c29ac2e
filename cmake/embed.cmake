# hoshi_embed(TARGET FILE NAME) lets the target include "NAME.hpp", which holds the file's text as
# `NAME`. The string may be longer than the standard promises.
function(hoshi_embed target file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  file(CONFIGURE OUTPUT embedded/${name}.hpp @ONLY
       CONTENT "#pragma once\n__extension__ inline constexpr char @name@[] = R\"text(@text@)text\";\n")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()
