# hoshi_embed(TARGET FILE NAME) lets the target include "NAME.hpp", which holds the file's text as
# `NAME`.
function(hoshi_embed target file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  file(CONFIGURE OUTPUT embedded/${name}.hpp @ONLY
       CONTENT "#pragma once\ninline constexpr char @name@[] = R\"text(@text@)text\";\n")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()
