// Lists and inspects the files in the folder of a data set.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/manifest.hpp"

namespace hoshi::detail::dataset {

/// The advice that ends an error about an unfinished or damaged data set.
inline constexpr std::string_view recovery_hint = "run the command that made the data set again";

std::string path_in(const std::string& folder, std::string_view name);

/// Reads the manifest, if there is one. An error gives only the reason: see manifest_error().
Result<std::optional<Manifest>> read_manifest(const std::string& folder);
Error manifest_error(const std::string& folder, const Error& error);
/// Whether the manifest itself is at fault, and not the system or this release.
bool is_damage(const Error& error);

/// read_manifest() with a complete error.
Result<std::optional<Manifest>> load_manifest(const std::string& folder);
/// Fails with no_manifest() if there is none.
Result<Manifest> require_manifest(const std::string& folder);
Error no_manifest(const std::string& folder);

/// The names that matter to a data set, in order.
struct Listing {
  std::vector<std::string> shards;  ///< Every .npz and .gz file.
  std::vector<std::string> temp_files;
};

Result<Listing> list_folder(const std::string& folder);

/// The state of the file that has a shard's name.
struct ShardState {
  enum class Kind : std::uint8_t {
    valid,
    missing,
    damaged,    ///< It has this shard's footer, and other content.
    no_footer,  ///< It may have been cut short, or be anyone's file.
    foreign,    ///< It has the footer of another shard.
    unreadable,
  };

  Kind kind;
  ShardEntry entry;     ///< What its footer says.
  std::string problem;  ///< What is wrong, and what to do.
};

enum class Depth : std::uint8_t { footer, content };

ShardState inspect_shard(const std::string& folder, const DatasetPlan& plan, std::uint64_t shard,
                         Depth depth);

/// Adds a sound shard to the counts.
void count_shard(DatasetSummary& summary, const DatasetPlan& plan, std::uint64_t shard,
                 const ShardEntry& entry);

}  // namespace hoshi::detail::dataset
