// Counts that pin the rules down. docs/perft.md has a table of them.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "hoshi/game.hpp"
#include "hoshi/result.hpp"

namespace hoshi::detail::board {

inline constexpr int max_perft_depth = 1000;
/// In points. 2×2 has hundreds of billions of games, and 4×5 nearly two billion positions.
inline constexpr int max_board_for_games = 4;
inline constexpr int max_board_for_positions = 20;

/// How to count. None of these changes a count.
struct PerftOptions {
  bool on_reference = false;
  int threads = 0;  ///< 0 for every core.
  std::uint64_t hash_mask = whole_hash;
  /// Told how many parts of the work are done, out of how many; by one thread at a time.
  std::function<void(std::uint64_t done, std::uint64_t parts)> on_progress;
};

struct PerftCount {
  struct Branch {
    Move move;
    std::uint64_t nodes = 0;

    friend bool operator==(const Branch&, const Branch&) = default;
  };

  std::uint64_t nodes = 0;
  /// By first move: the stones in reading order, then the pass.
  std::vector<Branch> branches;

  friend bool operator==(const PerftCount&, const PerftCount&) = default;
};

/// The sequences of exactly `depth` alternate moves that can follow, none going on after two
/// passes. The game's history counts for the ko rule, and its last passes towards the two.
Result<PerftCount> count_lines(const Game& start, int depth, bool with_passes,
                               const PerftOptions& options = {});

/// The ways to play on until two passes end the game. Fails under simple ko, where there is no end
/// to them.
Result<PerftCount> count_games(const Game& start, const PerftOptions& options = {});

/// The boards on which every chain has a liberty.
Result<std::uint64_t> count_positions(BoardSize size, const PerftOptions& options = {});

}  // namespace hoshi::detail::board
