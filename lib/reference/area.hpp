// Tromp-Taylor area scoring on the reference.
#pragma once

#include <optional>

#include "reference/grid.hpp"

namespace hoshi::reference {

/// The points of a set that are connected to `start`, which is one of them.
PointSet component(const PointSet& points, Point start);

/// A stone whose chain has no liberty. A legal position has none.
std::optional<Point> stone_without_liberty(BoardSize size, const Stones& stones);

/// Each colour's stones, and the empty points that reach that colour alone.
ByColor<PointSet> area(BoardSize size, const Stones& stones);
inline ByColor<PointSet> area(const Grid& grid) { return area(grid.size(), grid.stones()); }

}  // namespace hoshi::reference
