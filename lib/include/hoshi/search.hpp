// The best move in one game, by a network and the Gumbel search: see docs/reference/search.md.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hoshi/game.hpp"
#include "hoshi/gumbel.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/move.hpp"
#include "hoshi/network.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

struct SearchOptions {
  static constexpr int max_playouts = 10'000'000;

  std::optional<Komi> komi;  ///< Empty for the rule set's komi at this handicap.
  int handicap = 0;
  std::optional<Color> to_move;  ///< Empty for the game's.
  /// Each evaluates one position. The tree is full after GumbelOptions::max_simulations.
  int playouts = 400;
  std::uint64_t seed = 1;
  Network network;

  /// Whether to capture dead stones before passing, so that the game can be counted as it stands.
  /// Otherwise the players are taken to agree on them.
  bool capture_dead = true;
  bool ownership = false;  ///< Whether to report it.

  ProgressCallback on_progress;  ///< Counts playouts.
};

struct SearchResult {
  /// The move with the most visits. It is legal.
  Move move;
  /// The playouts that began with each point, by BoardSize::index(), and last with a pass. That of
  /// the position itself counts for `move`.
  std::vector<int> visits;
  /// The sum of `visits`, which is at least 1.
  int playouts = 0;
  /// The mover's chance to win. A draw counts half.
  double win_rate = 0;
  /// If it was asked for: the owner of each point after the move, by BoardSize::index(), from 1
  /// (surely Black) to -1 (surely White).
  std::vector<float> ownership;
  /// Whether `on_progress` stopped the search.
  bool interrupted = false;
};

/// How a network plays its best with so many playouts for a move. It has a little noise, with which
/// the seed chooses among moves of equal worth.
GumbelOptions gumbel_options(int playouts);

/// Chooses a move by the game's rules. The same arguments always give the same result. It runs on
/// the calling thread, and is safe to call from several. Fails for playouts or a handicap out of
/// range.
Result<SearchResult> search(const Game& game, const SearchOptions& options = {});

}  // namespace hoshi
