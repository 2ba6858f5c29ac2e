// Bindings of playout(), and of the parts of a run.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "arrays.hpp"
#include "common/playout.hpp"
#include "interruptible.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

PlayoutOptions read_playout_options(const nb::kwargs& given) {
  const Keywords keywords(given);
  std::optional<Record> start;
  if (keywords.has("start"))
    apply_overrides(start.emplace(read_record(keywords.get("start"))), keywords);
  std::optional<PolicyWeights> weights;
  if (keywords.has("weights"))
    weights = nb::cast<PolicyWeights>(keywords.get("weights").attr("_native"));
  return common::read_playout_options(keywords, std::move(start), weights);
}

Fields playout_fields(PlayoutReport report, BoardSize size) {
  Fields fields = to_fields(common::report_fields(report));
  if (report.first_mismatch) fields["mismatch_sgf"] = to_str(report.first_mismatch->sgf);
  if (!report.ownership.empty()) {
    fields["ownership"] = to_array(std::move(report.ownership), shape(size.rows(), size.columns()));
  }
  return fields;
}

Fields run_playouts(const nb::kwargs& given) {
  const PlayoutOptions options = read_playout_options(given);
  PlayoutPart part = interruptibly(options, playout_part);
  Fields fields = playout_fields(std::move(part.report), options.size);
  if (Keywords(given).has("shard")) fields["json"] = to_str(part.json);
  return fields;
}

}  // namespace

void bind_playout(nb::module_& module) {
  nb::class_<PolicyWeights>(module, "PolicyWeights")
      .def_static("load", [](nb::handle path) { return *PolicyWeights::load(read_path(path)); })
      .def_static("parse", [](std::string_view text) { return *PolicyWeights::parse(text); })
      .def("text", &PolicyWeights::text)
      .def_prop_ro("name", &PolicyWeights::name);
  module.def("playout", run_playouts);
  module.def("count_playouts",
             [](const nb::kwargs& given) { return read_playout_options(given).games; });
  module.def("merge_playouts", [](const std::vector<std::string>& parts, const nb::kwargs& given) {
    const PlayoutOptions run = read_playout_options(given);
    return playout_fields(*merge_playouts(run, parts), run.size);
  });
}

}  // namespace hoshi::python
