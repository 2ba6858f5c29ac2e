// Legal moves and legal positions, for perft on the reference.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/game.hpp"

namespace hoshi::reference {

/// The mover's legal stones in reading order, then the pass if wanted. None after two passes.
std::vector<Move> legal_moves(const Game& game, bool with_pass);

/// The ways to fill the empty points from number `first` on that leave every chain a liberty.
std::uint64_t count_positions(Grid& grid, int first);

}  // namespace hoshi::reference
