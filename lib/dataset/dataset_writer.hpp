// Writing a data set, alone or beside other threads, processes and machines.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "dataset/plan.hpp"
#include "dataset/shard.hpp"
#include "hoshi/dataset.hpp"

namespace hoshi::detail::dataset {

/// A shard must be a function of the plan and its number. Then no locks are needed: whoever writes
/// it, however often, writes the same bytes. Every member is safe from several threads at once.
///
///     const DatasetWriter writer = *DatasetWriter::open(folder, plan);
///     for (std::uint64_t shard = 0; shard < plan.shards(); ++shard) {
///       if (!share.includes(shard) || *writer.has(shard)) continue;
///       writer.write(shard, encode(plan.games_of(shard))).value();
///     }
///     const DatasetSummary summary = *writer.finish();
class DatasetWriter {
 public:
  /// Begins a data set or joins one with the same plan. Fails for a folder with other data.
  /// `has_damaged_source` is as in Manifest.
  static Result<DatasetWriter> open(const std::string& folder, const DatasetPlan& plan,
                                    bool has_damaged_source = false);

  /// The version of the format. A data set that an older release began keeps its own.
  int version() const { return version_; }

  /// Whether the shard is there and sound. Fails if a file that may be other data has its name.
  Result<bool> has(std::uint64_t shard) const;

  /// Stores the games of `plan.games_of(shard)`, given in order. It appears whole or not at all.
  Result<void> write(std::uint64_t shard, std::span<const EncodedGame> games) const;

  /// Stores what shard_bytes() gave elsewhere. Fails for the bytes of any other shard.
  Result<void> store(std::uint64_t shard, std::string_view bytes) const;

  /// Counts the shards that are there, and completes the manifest if all are.
  Result<DatasetSummary> finish() const;

 private:
  DatasetWriter(std::string folder, DatasetPlan plan, int version);

  Result<void> write_shard_file(std::uint64_t shard, std::string_view bytes) const;

  std::string folder_;
  DatasetPlan plan_;
  int version_;
};

}  // namespace hoshi::detail::dataset
