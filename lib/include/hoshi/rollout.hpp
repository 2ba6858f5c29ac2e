// Playouts from each position of a batch. docs/reference/batches.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hoshi/backend.hpp"
#include "hoshi/batch.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

/// A playout depends on its position with the history, the policy with its weights, its seed and
/// its number.
struct RolloutOptions {
  static constexpr int max_playouts = 1'000'000'000;

  int playouts = 64;  ///< From each position.
  PlayoutPolicy policy = PlayoutPolicy::tactical;
  PolicyWeights weights;  ///< Of the tactical policy.
  std::uint64_t seed = 1;
  /// In place of `seed`, one for each position. Its playouts are then the games of playout() from
  /// there with that seed, wherever it stands in the batch.
  std::span<const std::uint64_t> seeds;

  bool ownership = false;
  // Memory grows with the number of playouts only if one of these is asked for.
  bool scores = false;
  bool moves = false;
  /// Cuts a playout off after so many moves, if that is fewer than three for each point.
  std::optional<int> max_moves;

  int threads = 0;  ///< 0 for every core. A small job uses fewer.
  Backend backend = Backend::automatic;
  ProgressCallback on_progress;  ///< Counts playouts.
};

/// Everything is from Black's side, with komi and compensation, and has a row for each position. A
/// playout that is cut off is counted as it stands, or is left out if the rules make it void. A
/// figure with no playout behind it is NaN.
struct RolloutResult {
  static constexpr std::int16_t no_move = -1;

  std::vector<float> black_win_rate;  ///< A draw counts half.
  std::vector<float> result;          ///< The mean of 1 for a win, 0 for a draw and -1 for a loss.
  std::vector<float> score;
  /// Rows of the mean owner of each point by area, in reading order, from 1 (always Black) to -1.
  std::vector<float> ownership;
  /// Rows of the score of each playout.
  std::vector<float> scores;
  /// Rows of `longest_playout` actions for each playout: a point in reading order, the number of
  /// points for a pass, and `no_move` after the end.
  std::vector<std::int16_t> moves;
  std::size_t longest_playout = 0;

  /// Whether `on_progress` stopped the call. A position with playouts left then has NaN figures.
  bool interrupted = false;
};

/// Plays each game of the batch to its end so many times, under its rules and with its whole
/// history. A game that two passes have ended is played on, so that its dead stones are taken.
/// Where territory or prisoners count, the stones of a playout cost nothing, so a settled board
/// gets the result of score(). The results are the same on every back end and at every thread
/// count. Fails for a tax, a button, no basic ko or an end by repetition.
Result<RolloutResult> rollout(const GameBatch& batch, const RolloutOptions& options = {});

}  // namespace hoshi
