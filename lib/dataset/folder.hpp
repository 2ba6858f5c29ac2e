// Looking at what the folder of a data set holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/manifest.hpp"

namespace hoshi::detail::dataset {

/// The cure for most of what can be wrong.
inline constexpr std::string_view recovery_hint = "run the command that made the data set again";

std::string path_in(const std::string& folder, std::string_view name);

/// Empty if there is no manifest. A text beyond the limit is cut just after it.
Result<std::optional<std::string>> read_manifest_text(const std::string& folder);

/// Empty if there is none.
Result<std::optional<Manifest>> load_manifest(const std::string& folder);
/// Fails with no_manifest() if there is none.
Result<Manifest> require_manifest(const std::string& folder);
Error no_manifest(const std::string& folder);

/// The names that matter to a data set, in order.
struct Listing {
  std::vector<std::string> shards;  ///< Whatever a reader might take for one.
  std::vector<std::string> drafts;
};

Result<Listing> list_folder(const std::string& folder);

/// What has the name of a shard.
struct ShardState {
  enum class Kind : std::uint8_t {
    sound,
    missing,
    damaged,   ///< It has this shard's seal, and other content.
    unsealed,  ///< It may have been cut short, or be anyone's file.
    foreign,   ///< It has the seal of another shard.
    unreadable,
  };

  Kind kind;
  ShardEntry entry;     ///< What its seal says.
  std::string problem;  ///< What is wrong, and what to do.
};

enum class Depth : std::uint8_t { seal, content };

ShardState inspect_shard(const std::string& folder, const DatasetPlan& plan, std::uint64_t shard,
                         Depth depth);

/// Adds a sound shard to the counts.
void count_shard(DatasetSummary& summary, const DatasetPlan& plan, std::uint64_t shard,
                 const ShardEntry& entry);

}  // namespace hoshi::detail::dataset
