// Legal moves and legal positions, for perft on the reference.
#pragma once

#include <cstdint>

#include "reference/game.hpp"

namespace hoshi::reference {

/// Returns the points where the player to move may play.
PointSet legal_stones(const Game& game);

/// Counts the ways to fill the empty points from number `first` on that leave every chain a
/// liberty.
std::uint64_t count_positions(Grid& grid, int first);

}  // namespace hoshi::reference
