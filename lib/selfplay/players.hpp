// The policies of self-play.
#pragma once

#include <vector>

#include "selfplay/job.hpp"
#include "selfplay/monitor.hpp"

namespace hoshi::detail::selfplay {

struct PlayedGame {
  dataset::GameFacts facts;
  Game game;
  /// The target for each move, in reading order; none where the target is the move itself.
  std::vector<std::vector<float>> policies;
};

/// Plays the games until two passes or the cap of a playout.
std::vector<PlayedGame> play_games(const SelfplayJob& job, dataset::GameRange games,
                                   ProgressMonitor& monitor);

/// Takes `game`, the beginning of `whole`, on to the position after `moves` moves.
void replay_to(Game& game, const Game& whole, int moves);

}  // namespace hoshi::detail::selfplay
