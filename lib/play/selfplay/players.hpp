// The policies of self-play.
#pragma once

#include <span>
#include <vector>

#include "play/selfplay/job.hpp"
#include "play/selfplay/monitor.hpp"

namespace hoshi::detail::selfplay {

struct PlayedGame {
  dataset::GameFacts facts;
  Game game;
  int first_move = 0;  ///< How many of its moves came with the start position.
  /// For each later move, the search's policy in reading order and its value for Black. Both are
  /// empty without a search.
  std::vector<std::vector<float>> policies;
  std::vector<float> values;

  std::span<const Move> own_moves() const { return game.moves().subspan(first_move); }
};

/// Plays the games until two passes or the cap of a playout.
std::vector<PlayedGame> play_games(const SelfplayJob& job, dataset::GameRange games,
                                   ProgressMonitor& monitor);

/// Takes `game`, the beginning of `whole`, on to the position after `moves` moves.
void replay_to(Game& game, const Game& whole, int moves);

}  // namespace hoshi::detail::selfplay
