// Self-play in two halves, for hoshi.dask: workers play shards into memory, and the driver stores
// them. Nothing but the driver needs the folder.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "common/dataset.hpp"
#include "common/selfplay.hpp"
#include "interruptible.hpp"
#include "play/selfplay/shards.hpp"
#include "selfplay.hpp"
#include "values.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

using detail::selfplay::SelfplayJob;

struct SelfplayFolder {
  std::string path;
  detail::dataset::DatasetPlan plan;
  detail::dataset::DatasetWriter writer;
  std::vector<std::uint64_t> missing;  // The shards of this job that are still to be played.
  std::string evaluator_name;
  std::string release;
};

SelfplayFolder open_selfplay_folder(const nb::kwargs& given) {
  const std::string path = read_path(given["out"]);
  std::optional<SelfplayFolder> folder;
  run_selfplay_work(read_selfplay_options(Keywords(given)), [&](const SelfplayOptions& options) {
    const SelfplayJob job = *SelfplayJob::resuming(options, path);
    const detail::dataset::DatasetWriter writer = *job.open_folder(path);
    detail::Progress progress(options.on_progress);
    folder = {path,
              job.dataset(),
              writer,
              *missing_shards(job, path, writer, progress),
              job.options().evaluator_name,
              job.release()};
  });
  return std::move(folder).value();
}

/// The bytes of the shard, in the folder's release and version, those of its SGF, and the fields
/// of a report that count its resignations.
nb::tuple play_selfplay_shard(std::uint64_t shard, const std::string& release, int version,
                              const nb::kwargs& given) {
  std::string bytes;
  std::string sgf;
  SelfplayReport report;
  run_selfplay_work(read_selfplay_options(Keywords(given)), [&](const SelfplayOptions& options) {
    SelfplayJob job = *SelfplayJob::from(options);
    job.set_release(release);
    const auto keep = [&](const detail::selfplay::FinishedShard& finished) {
      bytes = *detail::dataset::shard_bytes(job.dataset(), shard, finished.games, version);
      sgf = finished.sgf;
      return Result<void>();
    };
    detail::Progress progress(options.on_progress);
    report.resignations = *play_shards(job, std::array{shard}, keep, progress);
  });
  return nb::make_tuple(nb::bytes(bytes.data(), bytes.size()), nb::bytes(sgf.data(), sgf.size()),
                        to_fields(common::report_fields(report)));
}

void store_shard(const SelfplayFolder& folder, std::uint64_t shard, const nb::bytes& file,
                 const nb::bytes& games) {
  const std::string_view bytes(file.c_str(), file.size());
  const std::string_view sgf(games.c_str(), games.size());
  const GilRelease release;
  folder.writer.store(shard, bytes).value();
  if (!sgf.empty()) detail::selfplay::write_sgf(folder.path, folder.plan, shard, sgf).value();
}

}  // namespace

void bind_cluster(nb::module_& module) {
  module.def("play_selfplay_shard", play_selfplay_shard);
  nb::class_<SelfplayFolder>(module, "SelfplayFolder")
      .def_static("open", open_selfplay_folder)
      .def_ro("missing", &SelfplayFolder::missing)
      .def_ro("evaluator_name", &SelfplayFolder::evaluator_name)
      .def_ro("release", &SelfplayFolder::release)
      .def_prop_ro("version", [](const SelfplayFolder& self) { return self.writer.version(); })
      .def_prop_ro("games_per_shard",
                   [](const SelfplayFolder& self) { return self.plan.games_per_shard; })
      .def("store", store_shard)
      .def("finish", [](const SelfplayFolder& self) {
        return to_fields(common::report_fields(*without_gil([&] { return self.writer.finish(); })));
      });
}

}  // namespace hoshi::python
