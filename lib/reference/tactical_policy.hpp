// The tactical policy, played plainly. It defines stream 4: see docs/reference/tactical-policy.md.
#pragma once

#include <cstdint>
#include <vector>

#include "core/tactical_weights.hpp"
#include "reference/game.hpp"

namespace hoshi::reference {

/// Plays until two passes end the game or `max_moves` have been added, and returns the moves.
/// Without a `max_moves` it stops at three for each point.
std::vector<Move> play_out_tactical(Game& game, std::uint64_t key, int max_moves = 0);
/// The same with other weights than the released ones.
std::vector<Move> play_out_with(const detail::TacticalWeights& weights, Game& game,
                                std::uint64_t key, int max_moves = 0);

}  // namespace hoshi::reference
