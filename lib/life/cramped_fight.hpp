// Reads out a fight in a few empty points. Networks, even large ones, often misjudge a seki or a
// race to capture that this settles.
#pragma once

#include <optional>

#include "hoshi/board.hpp"

namespace hoshi::detail::life {

/// Returns the stones of `region` that are lost if each side plays there to capture the most, or
/// nothing if a fixed effort cannot tell. One side has the first move and the other has ko threats.
std::optional<PointSet> solve_fight(const Board& board, const PointSet& region, Color first);

}  // namespace hoshi::detail::life
