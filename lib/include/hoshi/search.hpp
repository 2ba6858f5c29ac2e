// Monte Carlo tree search over playouts, which needs no network: see docs/reference/search.md.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hoshi/game.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/move.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

struct SearchOptions {
  static constexpr int max_playouts = 10'000'000;

  std::optional<Komi> komi;  ///< Empty for the rule set's komi at this handicap.
  int handicap = 0;
  std::optional<Color> to_move;  ///< Empty for the game's.

  int playouts = 10'000;
  std::uint64_t seed = 1;
  PlayoutPolicy policy = PlayoutPolicy::tactical;

  /// Whether to capture dead stones before passing, so that the game can be counted as it stands.
  /// Otherwise the players are taken to agree on them.
  bool capture_dead = true;
  /// Whether to stop as soon as the remaining playouts could not change the move.
  bool stop_early = false;
  bool ownership = false;  ///< Whether to report it.

  ProgressCallback on_progress;  ///< Counts playouts.
};

struct SearchResult {
  /// The move with the most visits. It is legal.
  Move move;
  /// The playouts that began with each point, by BoardSize::index(), and last with a pass.
  std::vector<int> visits;
  /// The sum of `visits`, which is at least 1.
  int playouts = 0;
  /// The mover's share of the playouts that began with `move`. A draw counts half.
  double win_rate = 0;
  /// If it was asked for: the mean owner of each point at the end of the playouts, by
  /// BoardSize::index(), from 1 (always Black) to -1 (always White).
  std::vector<float> ownership;
  /// Whether `on_progress` stopped the search.
  bool interrupted = false;
};

/// Chooses a move by the game's rules. The same arguments always give the same result. It runs on
/// the calling thread, and is safe to call from several. Fails for playouts or a handicap out of
/// range.
Result<SearchResult> search(const Game& game, const SearchOptions& options = {});

}  // namespace hoshi
