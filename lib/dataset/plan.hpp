// What a data set is to hold, and how its games are divided into shards.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "hoshi/dataset.hpp"

namespace hoshi::detail::dataset {

inline constexpr std::uint64_t max_shards = 100'000;
inline constexpr std::uint64_t max_games_per_shard = 1'000'000;
inline constexpr std::size_t max_source_settings = 100;
inline constexpr std::size_t max_setting_bytes = 4096;

/// How positions are stored.
struct Encoding {
  ShardFormat format = ShardFormat::npz;
  Layout layout = Layout::hoshi;
  BoardSize size;  ///< The most columns and the most rows of any game.
  bool symmetries = false;

  /// Returns the size to which every board is padded. In KataGo's files it is a square.
  BoardSize frame() const;

  friend bool operator==(const Encoding&, const Encoding&) = default;
};

struct GameRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// Everything that the bytes of a data set depend on. Runs with equal plans may share a folder.
struct DatasetPlan {
  Encoding encoding;
  std::uint64_t games = 0;
  std::uint64_t validation_games = 0;  ///< The last so many of the `games`.
  std::uint64_t games_per_shard = 1;
  /// The settings of the command that writes it, such as {"command", "selfplay"} and {"seed", "1"}.
  std::map<std::string, std::string> source;

  /// Training shards come first, then validation shards. The last of each may be short.
  std::uint64_t shards() const;
  bool is_validation(std::uint64_t shard) const;
  /// "train" or "validation".
  std::string_view split_of(std::uint64_t shard) const;
  GameRange games_of(std::uint64_t shard) const;
  /// Such as "train-00012.npz".
  std::string file_of(std::uint64_t shard) const;

  friend bool operator==(const DatasetPlan&, const DatasetPlan&) = default;
};

/// Equal for equal plans, in every release that reads this version of the format.
std::uint64_t fingerprint(const DatasetPlan& plan);

/// Every setting as a name and a text.
std::map<std::string, std::string> settings_of(const DatasetPlan& plan);

/// Fails for a plan that cannot be stored. The members of one that passes are safe to call.
Result<void> validate(const DatasetPlan& plan);

}  // namespace hoshi::detail::dataset
