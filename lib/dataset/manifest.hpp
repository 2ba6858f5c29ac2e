// The file manifest.json of a data set.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/plan.hpp"

namespace hoshi::detail::dataset {

inline constexpr std::string_view manifest_name = "manifest.json";
/// own_arrays() tells what each version added.
inline constexpr int manifest_version = 3;
inline constexpr std::size_t max_manifest_bytes = std::size_t{32} << 20;

struct ShardEntry {
  std::uint64_t positions = 0;
  std::uint64_t bytes = 0;
  std::uint32_t crc = 0;

  friend bool operator==(const ShardEntry&, const ShardEntry&) = default;
};

struct Manifest {
  DatasetPlan plan;
  std::vector<ShardEntry> shards;  ///< None until all are written, so that jobs agree.
  int version = manifest_version;
  /// Whether the export that began it met a damaged file. One of the repaired records replaces it.
  bool has_damaged_source = false;

  bool complete() const { return !shards.empty(); }

  friend bool operator==(const Manifest&, const Manifest&) = default;
};

std::string to_json(const Manifest& manifest);

/// The plan of the result is valid. Fields that it does not know are ignored. A newer version fails
/// as `unsupported`.
Result<Manifest> parse_manifest(std::string_view text);

}  // namespace hoshi::detail::dataset
