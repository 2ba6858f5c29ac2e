#include "errors.hpp"

#include <nanobind/nanobind.h>

#include <exception>
#include <string_view>

#include "values.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

void set_error(const char* type, std::string_view message) {
  const nb::object exception = nb::module_::import_("hoshi._errors").attr(type);
  PyErr_SetObject(exception.ptr(), to_str(message).ptr());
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
