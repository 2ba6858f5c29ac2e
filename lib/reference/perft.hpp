// Counts of move sequences, games and positions on the reference.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/game.hpp"

namespace hoshi::reference {

/// The mover's legal stones in reading order, then the pass if wanted. None after two passes.
std::vector<Move> legal_moves(const Game& game, bool with_pass);

/// The sequences of exactly `depth` moves. These counts leave their first argument as it was.
std::uint64_t count_lines(Game& game, int depth, bool with_passes);

/// The ways to play on until two passes end the game. It takes a superko rule to make them finite.
std::uint64_t count_games(Game& game);

/// The ways to fill the empty points from number `first` on that leave every chain a liberty.
std::uint64_t count_positions(Grid& grid, int first);

}  // namespace hoshi::reference
