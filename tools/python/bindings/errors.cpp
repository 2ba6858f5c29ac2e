#include "errors.hpp"

#include <nanobind/nanobind.h>

#include <exception>
#include <string_view>

namespace hoshi::python {
namespace {

namespace nb = nanobind;

void set_error(const char* type, std::string_view message) {
  // A message may quote a file, or its name, that is not UTF-8.
  const nb::object text =
      nb::bytes(message.data(), message.size()).attr("decode")("utf-8", "backslashreplace");
  const nb::object exception = nb::module_::import_("hoshi._errors").attr(type);
  PyErr_SetObject(exception.ptr(), text.ptr());
}

}  // namespace

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const IllegalMove& error) {
      set_error("IllegalMoveError", error.what());
    } catch (const BadResult& error) {
      set_error("Error", error.what());
    }
  });
}

}  // namespace hoshi::python
