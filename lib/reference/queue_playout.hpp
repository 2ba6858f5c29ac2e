// Stream 3 of the uniform policy. See docs/reference/playouts.md.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/game.hpp"

namespace hoshi::reference {

/// Plays like play_out(), with the same chances, but draws the moves from a queue of empty points.
std::vector<Move> play_out_queue(Game& game, std::uint64_t key, int max_moves = 0);

}  // namespace hoshi::reference
