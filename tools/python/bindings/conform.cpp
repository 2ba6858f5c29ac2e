// The conformance test of a library in this process.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <array>
#include <nlohmann/json.hpp>

#include "common/conform.hpp"
#include "core/text.hpp"
#include "keywords.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

/// Returns the report as JSON and as text. `respond(command, timeout)` returns "=", "?", "crash" or
/// "hang", and a text. It runs on this thread, so that KeyboardInterrupt passes through.
/// `spell` is that of the options.
std::pair<std::string, std::string> test_library(const nb::callable& respond,
                                                 const nb::callable& spell,
                                                 const nb::kwargs& given) {
  const auto engine = [&](std::string_view command, std::chrono::duration<double> timeout) {
    constexpr std::array<std::string_view, 4> kinds{"=", "?", "crash", "hang"};
    const auto [kind, text] =
        nb::cast<std::pair<std::string, std::string>>(respond(command, timeout.count()));
    return EngineAnswer{*detail::parse_name<EngineAnswer::Kind>("answer", kinds, kind), text};
  };
  ConformOptions options = common::read_conform_options(Keywords(given));
  options.spell = [&](std::string_view gtp, int side) {
    return nb::cast<std::string>(spell(gtp, side));
  };
  const ConformReport report = *conform(engine, options);
  std::string text = report.summary;
  for (const ConformFault& fault : report.faults) text += '\n' + fault.text;
  return {
      common::conform_json(report).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace),
      text};
}

}  // namespace

void bind_conform(nb::module_& module) { module.def("conform", test_library); }

}  // namespace hoshi::python
