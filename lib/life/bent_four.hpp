// The bent four in the corner, which the Japanese and Korean rules declare dead without a ko.
#pragma once

#include "hoshi/board.hpp"
#include "hoshi/life.hpp"

namespace hoshi::detail::life {

/// Marks as dead each group that has no other eye, and as alive the stones inside it.
void kill_bent_fours(const Board& board, LifeEstimate& life);

}  // namespace hoshi::detail::life
