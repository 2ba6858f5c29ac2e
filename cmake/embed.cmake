# hoshi_embed(TARGET FILE NAME) lets the target include "NAME.hpp", which holds the file's text as
# `NAME`. The string may be longer than the standard promises.
function(hoshi_embed target file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  file(CONFIGURE OUTPUT embedded/${name}.hpp @ONLY
       CONTENT "#pragma once\n__extension__ inline constexpr char @name@[] = R\"text(@text@)text\";\n")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()

# hoshi_embed_bytes(TARGET FILE NAME) lets the target include "NAME.hpp", whose function
# hoshi::detail::NAME() returns the file's bytes. The assembler reads them, so the compiler has
# nothing to parse.
function(hoshi_embed_bytes target file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(SHA256 "${file}" hash)
  file(SIZE "${file}" size)
  file(CONFIGURE OUTPUT embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace hoshi::detail {
std::string_view @name@();
}
]])
  # The hash makes the build, and any compiler cache, see that the file has changed.
  file(CONFIGURE OUTPUT embedded/${name}.cpp @ONLY CONTENT [[
#include "@name@.hpp"
asm(R"(.pushsection .rodata
.globl hoshi_@hash@
.hidden hoshi_@hash@
hoshi_@hash@: .incbin "@file@"
.popsection)");
extern "C" __attribute__((visibility("hidden"))) const char hoshi_@hash@[];
std::string_view hoshi::detail::@name@() { return {hoshi_@hash@, @size@}; }
]])
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
  target_sources(${target} PRIVATE "${folder}/${name}.cpp")
  target_include_directories(${target} PRIVATE "${folder}")
  # Link-time optimisation does not see the symbols that assembly defines.
  set_property(SOURCE "${folder}/${name}.cpp" PROPERTY COMPILE_OPTIONS -fno-lto)
endfunction()
