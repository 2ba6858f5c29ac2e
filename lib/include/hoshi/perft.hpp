// Perft: counts of move sequences, games and positions, for checking a move generator.
#pragma once

#include <cstdint>
#include <vector>

#include "hoshi/game.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

inline constexpr int max_perft_depth = 1000;

/// How to count. None of these changes a count.
struct PerftOptions {
  bool on_reference = false;     ///< Use the slow reference rules in place of Board.
  int threads = 0;               ///< 0 for every core.
  ProgressCallback on_progress;  ///< Counts the parts that the work is split into.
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
  /// Whether `on_progress` stopped the count, which then covers only the finished parts.
  bool interrupted = false;

  friend bool operator==(const PerftCount&, const PerftCount&) = default;
};

/// Counts the sequences of exactly `depth` alternate moves that can follow, none going on after two
/// passes. The game's history counts for the ko rule, and its last passes towards the two.
Result<PerftCount> perft(const Game& start, int depth, bool with_passes = true,
                         const PerftOptions& options = {});

/// Counts the ways to play on until two passes end the game, on a board of at most 4 points. Fails
/// under simple ko, where a game need not end.
Result<PerftCount> count_games(const Game& start, const PerftOptions& options = {});

/// Counts the boards of at most 20 points on which every chain has a liberty, without `branches`.
Result<PerftCount> count_positions(BoardSize size, const PerftOptions& options = {});

}  // namespace hoshi
