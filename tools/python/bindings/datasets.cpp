#include "datasets.hpp"

#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <vector>

#include "core/counts.hpp"
#include "dataset/export_names.hpp"
#include "dataset/folder.hpp"
#include "dataset/layout_table.hpp"
#include "interruptible.hpp"
#include "keywords.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

ExportOptions read_export_options(const Keywords& keywords) {
  ExportOptions options;
  options.format = keywords.read("format", parse_shard_format).value_or(options.format);
  options.layout = keywords.read("layout", parse_layout);
  options.size = keywords.read("size", parse_size);
  options.symmetries = keywords.flag("symmetries");
  options.validation = read_real(keywords, "validation").value_or(options.validation);
  options.seed = read_seed(keywords);
  options.games_per_shard = keywords.number("games_per_shard", 1);
  options.estimate_dead =
      keywords.read("dead", detail::dataset::parse_estimate_dead).value_or(false);
  options.rules = keywords.read("rules", parse_rule_set);
  options.ko = keywords.read("ko", parse_ko_rule);
  options.suicide = keywords.read("suicide", parse_suicide_rule);
  options.komi = read_komi(keywords);
  options.share = keywords.read("shard", detail::parse_shard).value_or(Share());
  options.threads = read_threads(keywords);
  return options;
}

Fields export_records(const nb::list& files, nb::handle out, const nb::kwargs& given) {
  std::vector<std::string> paths;
  for (const nb::handle file : files) paths.push_back(read_path(file));
  const std::string folder = read_path(out);
  ExportOptions options = read_export_options(Keywords(given));
  const ExportReport report = *interruptibly([&](const StopFlag& stop) {
    options.on_progress = [&](std::uint64_t, std::uint64_t) { return !stop; };
    return export_dataset(paths, folder, options);
  });

  nb::dict skipped;
  for (const auto& [reason, count] : detail::dataset::skip_reasons)
    skipped[reason] = report.skipped.*count;
  Fields fields = summary_fields(report.dataset);
  fields["skipped"] = report.skipped.total();
  fields["skipped_by_reason"] = skipped;
  return fields;
}

Fields check_folder(nb::handle path, const nb::kwargs& given) {
  const std::string folder = read_path(path);
  const int threads = read_threads(Keywords(given));
  const DatasetCheck check = *interruptibly([&](const StopFlag& stop) {
    return check_dataset(folder, threads, [&](std::uint64_t, std::uint64_t) { return !stop; });
  });
  Fields fields = summary_fields(check.dataset);
  fields["problems"] = to_tuple(check.problems, [](const DatasetProblem& problem) {
    return nb::make_tuple(name(problem.kind), to_str(problem.file), to_str(problem.message));
  });
  return fields;
}

/// For the reader, which takes only a complete data set of .npz shards.
Fields manifest_fields(nb::handle folder_path) {
  const std::string folder = read_path(folder_path);
  const detail::dataset::Manifest manifest =
      *without_gil([&] { return detail::dataset::require_manifest(folder); });
  const detail::dataset::DatasetPlan& plan = manifest.plan;
  const auto& [format, layout, size, symmetries] = plan.encoding;
  if (format != ShardFormat::npz) {
    throw BadResult(
        {fmt::format("{} holds Leela Zero chunks: export with the format npz", folder)});
  }
  if (!manifest.complete()) {
    throw BadResult({fmt::format("{} is not complete: {}, or wait for its other jobs", folder,
                                 detail::dataset::recovery_hint)});
  }

  nb::list shards;
  for (std::uint64_t shard = 0; shard < plan.shards(); ++shard) {
    const auto& [positions, bytes, crc] = manifest.shards[shard];
    shards.append(nb::make_tuple(plan.file_of(shard), plan.split_of(shard), positions, bytes, crc));
  }
  const auto [first, second, third] = hoshi::shape(layout, size);
  Fields fields;
  fields["rows"] = size.rows();
  fields["columns"] = size.columns();
  fields["shape"] = nb::make_tuple(first, second, third);
  fields["planes_last"] = detail::dataset::table_of(layout).planes_last;
  fields["symmetries"] = symmetries;
  fields["shards"] = shards;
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
  module.def("read_manifest", manifest_fields);
}

}  // namespace hoshi::python
