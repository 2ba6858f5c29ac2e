// Games that end in a repetition of any chosen length, or at any chosen move. They measure how much
// history an engine keeps.
//
// Each colour fills a pocket in the other's wall. When a pocket is full the opponent captures it at
// its mouth, the owner captures that stone from the neck, and the pocket is as it was. The games
// start from the empty board, and pass only while they lay out the walls.
#pragma once

#include "conform/trial.hpp"

namespace hoshi::detail::conform {

inline constexpr int smallest_pocket_side = 9;
inline constexpr int shortest_pocket_cycle = 6;

/// The longest cycle for which a board has room.
int longest_pocket_cycle(BoardSize size);

/// A game whose last move closes a cycle of `length` stones. That move is a large capture and by
/// far the best on the board, so `genmove` chooses it unless a rule forbids it. Every superko rule
/// forbids an even cycle, and only positional superko an odd one.
MoveSequence pocket_cycle(BoardSize size, int length);

/// A game whose last move restores the board after move `position`, which is at least the number of
/// points. Every superko rule forbids that move and no earlier one. The cycle has 40 to 46 moves,
/// or if it `is_shorter` 32 to 38.
MoveSequence late_pocket_cycle(BoardSize size, int position, bool is_shorter = false);

}  // namespace hoshi::detail::conform
