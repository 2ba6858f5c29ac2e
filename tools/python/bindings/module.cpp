// The extension hoshi._core. It is private: the Python files in ../hoshi give it its signatures and
// its documentation.
#include <nanobind/nanobind.h>
#include <nanobind/stl/string_view.h>

#include <exception>

#include "gil.hpp"
#include "hoshi/result.hpp"
#include "hoshi/version.hpp"
#include "values.hpp"

namespace hoshi::python {

// Each function is defined in the file of its area.
void bind_analysis(nanobind::module_& module);
void bind_batch(nanobind::module_& module);
void bind_cluster(nanobind::module_& module);
void bind_conform(nanobind::module_& module);
void bind_datasets(nanobind::module_& module);
void bind_game(nanobind::module_& module);
void bind_gumbel(nanobind::module_& module);
void bind_network(nanobind::module_& module);
void bind_perft(nanobind::module_& module);
void bind_play(nanobind::module_& module);
void bind_playout(nanobind::module_& module);
void bind_records(nanobind::module_& module);
void bind_rollout(nanobind::module_& module);
void bind_selfplay(nanobind::module_& module);
void bind_vector_env(nanobind::module_& module);

namespace {

/// A BadResult, which reading a failed Result throws, reaches Python as hoshi.Error.
void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const BadResult& error) {
    const nanobind::object exception =
        call_python(nanobind::module_::import_("hoshi._errors").attr("from_library"),
                    nanobind::make_tuple(to_str(error.what()), static_cast<int>(error.kind())));
    PyErr_SetObject(exception.type().ptr(), exception.ptr());
  }
}

}  // namespace
}  // namespace hoshi::python

NB_MODULE(_core, module) {
  using namespace hoshi::python;
  // Objects that outlive the interpreter, as in a daemon thread, are no fault to report to users.
  nanobind::set_leak_warnings(false);
  nanobind::register_exception_translator(translate_error);
  guard_against_shutdown();
  module.def("version", &hoshi::version);
  bind_analysis(module);
  bind_cluster(module);
  bind_conform(module);
  bind_datasets(module);
  bind_game(module);
  bind_batch(module);
  bind_gumbel(module);
  bind_network(module);
  bind_perft(module);
  bind_play(module);
  bind_playout(module);
  bind_records(module);
  bind_rollout(module);
  bind_selfplay(module);
  bind_vector_env(module);
}
