// Checking and listing the stones of a position.
#pragma once

#include <string>

#include "hoshi/point_set.hpp"
#include "hoshi/result.hpp"

namespace hoshi::detail::board {

/// Fails for a stone off the board or two stones on one point.
Result<void> check_stones(BoardSize size, const Stones& stones);

/// The error for a position in which this stone's chain has no liberty.
Error no_liberty_at(Point stone, BoardSize size);

/// "D4,Q16", as the command line reads points.
std::string point_list(const PointSet& points, BoardSize size);

}  // namespace hoshi::detail::board
