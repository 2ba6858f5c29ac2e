// Self-play in two halves, for hoshi.dask: workers play shards into memory, and the driver stores
// them. Nothing but the driver needs the folder.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <nlohmann/json.hpp>
#include <optional>
#include <vector>

#include "common/dataset.hpp"
#include "dataset/dataset_writer.hpp"
#include "interruptible.hpp"
#include "selfplay.hpp"
#include "selfplay/runner.hpp"
#include "values.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

struct SelfplayFolder {
  detail::dataset::DatasetWriter writer;
  std::vector<std::uint64_t> missing;  // The shards of this job that are still to be played.
  std::string evaluator_name;
};

SelfplayFolder open_selfplay_folder(const nb::kwargs& given) {
  const std::string path = read_path(given["out"]);
  std::optional<SelfplayFolder> folder;
  run_selfplay_work(read_selfplay_options(Keywords(given)), [&](const SelfplayOptions& options) {
    const detail::selfplay::SelfplayJob job = *detail::selfplay::SelfplayJob::from(options);
    const detail::dataset::DatasetWriter writer =
        *detail::dataset::DatasetWriter::open(path, job.dataset());
    std::vector<std::uint64_t> missing;
    for (std::uint64_t shard = 0; shard < job.dataset().shards() && options.on_progress(0, 0);
         ++shard) {
      if (options.share.includes(shard) && !*writer.has(shard)) missing.push_back(shard);
    }
    folder = SelfplayFolder{writer, std::move(missing), job.options().evaluator_name};
  });
  return std::move(folder).value();
}

nb::bytes play_selfplay_shard(std::uint64_t shard, const nb::kwargs& given) {
  std::string bytes;
  run_selfplay_work(read_selfplay_options(Keywords(given)), [&](const SelfplayOptions& options) {
    const detail::selfplay::SelfplayJob job = *detail::selfplay::SelfplayJob::from(options);
    const auto keep = [&](std::uint64_t, std::span<const detail::dataset::EncodedGame> games) {
      bytes = *detail::dataset::shard_bytes(job.dataset(), shard, games);
      return Result<void>();
    };
    detail::selfplay::play_shards(job, std::array{shard}, keep).value();
  });
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace

void bind_cluster(nb::module_& module) {
  module.def("play_selfplay_shard", play_selfplay_shard);
  nb::class_<SelfplayFolder>(module, "SelfplayFolder")
      .def_static("open", open_selfplay_folder)
      .def_ro("missing", &SelfplayFolder::missing)
      .def_ro("evaluator_name", &SelfplayFolder::evaluator_name)
      .def("store",
           [](const SelfplayFolder& self, std::uint64_t shard, const nb::bytes& file) {
             const std::string_view bytes(file.c_str(), file.size());
             without_gil([&] { return self.writer.store(shard, bytes); }).value();
           })
      .def("finish", [](const SelfplayFolder& self) {
        return to_fields(common::report_fields(*without_gil([&] { return self.writer.finish(); })));
      });
}

}  // namespace hoshi::python
