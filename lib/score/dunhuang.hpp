// What the Dunhuang rules add to a count of prisoners. See docs/reference/rules.md.
#pragma once

#include "hoshi/game.hpp"

namespace hoshi::detail::scoring {

/// The most forced answers that count for an invader, by courtesy.
inline constexpr int courtesy_limit = 2;

/// The winner's chips for a margin of net prisoners. A half, from komi, counts as a whole.
int chips_for(double margin);

/// The answers that each colour's cannon stones forced during the closing moves: those after the
/// last move that gained a point. `dead` are the stones that are dead at the end.
ByColor<int> forced_answers(const Game& game, const PointSet& dead);

}  // namespace hoshi::detail::scoring
