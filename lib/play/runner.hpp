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
  /// The games that are played together if an evaluator is a function. Each that ends is replaced.
  std::size_t pool_size = 1024;
  /// Games are handed to the schedule when so many have ended, and at the end of the run.
  std::size_t finished_together = 1;
  bool removes_dead_stones = true;  ///< Otherwise the last board is counted as it stands.
  bool keeps_analyses = false;
  /// Makes each player from its options.
  std::function<std::unique_ptr<Player>(const PlayerOptions&, int threads, Progress&)> make =
      make_player;
};

/// Plays every game of the schedule, unless `progress` stops the run or the run fails.
///
/// An evaluator that is a function wants large batches and must stay on the calling thread, which
/// then keeps the whole pool while the players spread their work over the threads. Otherwise each
/// thread has players and a game of its own, so that no game waits for another.
Result<void> run_games(const RunnerOptions& options, Schedule& schedule, Progress& progress);

}  // namespace hoshi::detail::play
