// Bindings of export_dataset() and check_dataset(), and the manifest for the readers.
#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "arrays.hpp"
#include "common/dataset.hpp"
#include "dataset/folder.hpp"
#include "evaluator.hpp"
#include "hoshi/symmetry.hpp"
#include "interruptible.hpp"
#include "keywords.hpp"
#include "values.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

Fields export_records(const nb::list& files, nb::handle out, const nb::kwargs& given) {
  std::vector<std::string> paths;
  for (const nb::handle file : files) paths.push_back(read_path(file));
  const std::string folder = read_path(out);
  const Keywords keywords(given);
  ExportOptions options = common::read_export_options(keywords);
  if (keywords.has("evaluator")) {
    options.evaluator = to_evaluator(keywords.get("evaluator"),
                                     options.layout.value_or(default_layout(options.format)));
  }
  options.evaluator_name = keywords.text("evaluator_name").value_or("");
  options.batch_size = read_int(keywords, "batch_size", 1).value_or(0);
  ExportReport report;
  run_games_interruptibly(options.evaluator.function() != nullptr,
                          [&](const ProgressCallback& on_progress) {
                            options.on_progress = on_progress;
                            report = *export_dataset(paths, folder, options);
                          });
  Fields fields = to_fields(common::report_fields(report));
  fields["warnings"] = to_tuple(report.warnings, to_str);
  return fields;
}

Fields check_folder(nb::handle path, const nb::kwargs& given) {
  const std::string folder = read_path(path);
  const int threads = read_threads(Keywords(given));
  DatasetCheck check;
  run_interruptibly([&](const auto& goes_on) { check = *check_dataset(folder, threads, goes_on); });
  return to_fields(common::report_fields(check));
}

/// Reads the manifest for ShardReader, which takes only a complete data set of .npz shards.
Fields manifest_fields(nb::handle folder_path) {
  const std::string folder = read_path(folder_path);
  const detail::dataset::Manifest manifest =
      *without_gil([&] { return detail::dataset::require_manifest(folder); });
  const detail::dataset::DatasetPlan& plan = manifest.plan;
  const auto& [format, layout, size, symmetries] = plan.encoding;
  if (format != ShardFormat::npz) {
    throw BadResult({fmt::format("{} holds {}: export with the format npz", folder,
                                 format == ShardFormat::katago ? "KataGo's training files"
                                                               : "Leela Zero chunks"),
                     ErrorKind::unsupported});
  }
  if (!manifest.complete()) {
    throw BadResult({fmt::format("{} is not complete: {}, or wait for its other jobs", folder,
                                 detail::dataset::recovery_hint),
                     ErrorKind::malformed_input});
  }

  nb::list shards;
  for (std::uint64_t shard = 0; shard < plan.shards(); ++shard) {
    const auto& [positions, bytes, crc] = manifest.shards[shard];
    shards.append(nb::make_tuple(plan.file_of(shard), plan.split_of(shard), positions, bytes, crc));
  }
  const bool planes_last = layout == Layout::alphago_zero || layout == Layout::pgx;
  Fields fields;
  fields["frame"] = nb::make_tuple(size.rows(), size.columns(),
                                   hoshi::shape(layout, size)[planes_last ? 2 : 0], planes_last);
  fields["layout"] = name(layout);
  fields["source"] = to_fields(plan.source);
  fields["symmetries"] = symmetries;
  fields["shards"] = shards;
  return fields;
}

/// For each symmetry that keeps the board's shape, the point that each point's content comes from.
Array<std::int64_t> symmetry_sources(int columns, int rows) {
  const BoardSize size = *BoardSize::of(columns, rows);
  std::vector<std::int64_t> sources;
  for (int number = 0; number < Symmetry::count_for(size); ++number) {
    for (int index = 0; index < size.points(); ++index) {
      sources.push_back(size.index(Symmetry(number).inverse()(size.point(index), size)));
    }
  }
  return to_array(std::move(sources), shape(Symmetry::count_for(size), size.points()));
}

}  // namespace

void bind_datasets(nb::module_& module) {
  module.def("export", export_records);
  module.def("check_dataset", check_folder);
  module.def("symmetry_sources", symmetry_sources);
  module.def("read_manifest", manifest_fields);
}

}  // namespace hoshi::python
