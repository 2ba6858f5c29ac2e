// The one loop that plays games: those of self-play, matches and the even komi.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "play/referee.hpp"

namespace hoshi::detail::play {

/// Where the games of a run come from, and where they go. Several threads call it at once, and it
/// may throw BadResult to end the run.
class Schedule {
 public:
  /// Returns the next game to play, or nothing if all have been handed out.
  virtual std::optional<Pairing> next() = 0;
  /// Takes games that have ended, in any order.
  virtual void finish(std::span<RefereedGame> games) = 0;

 protected:
  ~Schedule() = default;
};

struct RunnerOptions {
  std::vector<PlayerOptions> players;
  std::uint64_t seed = 1;  ///< Of the searches.
  int threads = 1;         ///< Above 0.
  /// The most games that are played together if an evaluator is a function.
  std::size_t pool_size = 4096;
  /// Otherwise a thread takes so many consecutive games, and hands them back when all have ended.
  std::size_t games_together = 1;
  /// Whether other threads count the games and hand them to the schedule, so that a function waits
  /// for neither. The players are then not asked for dead stones.
  bool finishes_in_background = false;
  bool removes_dead_stones = true;  ///< Otherwise the last board is counted as it stands.
  /// Judges the dead stones. Empty for the players' network if all have the same, and otherwise for
  /// the built-in one.
  std::optional<Network> judge;
  bool keeps_analyses = false;
  /// Makes each player from its options.
  std::function<std::unique_ptr<Player>(const PlayerOptions&, const Resources&)> make = make_player;
};

/// Plays every game of the schedule, unless `progress` stops the run or the run fails.
///
/// An evaluator that is a function wants large batches and must stay on the calling thread, which
/// then does nothing else. Another thread keeps one pool with enough games for over two batches,
/// and replaces each that ends. Without a function each thread has players and games of its own.
Result<void> run_games(const RunnerOptions& options, Schedule& schedule, Progress& progress);

}  // namespace hoshi::detail::play
