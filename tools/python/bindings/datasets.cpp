#include "datasets.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <array>
#include <vector>

#include "core/counts.hpp"
#include "core/text.hpp"
#include "interruptible.hpp"
#include "keywords.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

Result<bool> parse_dead_is_estimated(std::string_view text) {
  constexpr std::array<std::string_view, 2> names{"marked", "auto"};
  return detail::parse_name<bool>("source of dead stones", names, text);
}

ExportOptions read_export_options(const Keywords& keywords) {
  ExportOptions options;
  options.format = keywords.read("format", parse_shard_format).value_or(options.format);
  options.layout = keywords.read("layout", parse_layout);
  options.size = keywords.read("size", parse_size);
  options.symmetries = keywords.flag("symmetries");
  options.validation = read_real(keywords, "validation").value_or(options.validation);
  options.seed = read_seed(keywords);
  options.games_per_shard = keywords.number("games_per_shard", 1);
  options.estimate_dead = keywords.read("dead", parse_dead_is_estimated).value_or(false);
  options.rules = keywords.read("rules", parse_rule_set);
  options.ko = keywords.read("ko", parse_ko_rule);
  options.suicide = keywords.read("suicide", parse_suicide_rule);
  options.komi = read_komi(keywords);
  if (const auto shard = keywords.read("shard", detail::parse_shard)) {
    options.share = {shard->index, shard->count};
  }
  options.threads = read_threads(keywords);
  return options;
}

Fields export_records(const nb::list& files, nb::handle out, const nb::kwargs& given) {
  std::vector<std::string> paths;
  for (const nb::handle file : files) paths.push_back(read_path(file));
  const std::string folder = read_path(out);
  ExportOptions options = read_export_options(Keywords(given));
  const ExportReport report = *interruptibly([&](const StopFlag& stop) {
    options.progress = [&](std::uint64_t, std::uint64_t) { return !stop; };
    return export_dataset(paths, folder, options);
  });

  nb::dict skipped;
  skipped["unreadable"] = report.skipped.unreadable;
  skipped["illegal"] = report.skipped.illegal;
  skipped["other_size"] = report.skipped.other_size;
  skipped["no_moves"] = report.skipped.no_moves;
  skipped["too_long"] = report.skipped.too_long;
  skipped["no_winner"] = report.skipped.no_winner;
  Fields fields = summary_fields(report.dataset);
  fields["skipped"] = report.skipped.total();
  fields["skipped_by_reason"] = skipped;
  return fields;
}

Fields check_folder(nb::handle path, const nb::kwargs& given) {
  const std::string folder = read_path(path);
  const int threads = read_threads(Keywords(given));
  const DatasetCheck check =
      *interruptibly([&](const StopFlag&) { return check_dataset(folder, threads); });
  Fields fields = summary_fields(check.dataset);
  fields["problems"] = to_tuple(check.problems, [](const DatasetProblem& problem) {
    return nb::make_tuple(name(problem.kind), to_str(problem.file), to_str(problem.message));
  });
  return fields;
}

}  // namespace

Fields summary_fields(const DatasetSummary& summary) {
  Fields fields;
  fields["games"] = summary.games;
  fields["positions"] = summary.positions;
  fields["shards"] = summary.shards;
  fields["complete"] = summary.complete;
  return fields;
}

void bind_datasets(nb::module_& module) {
  module.def("export", export_records);
  module.def("check_dataset", check_folder);
}

}  // namespace hoshi::python
