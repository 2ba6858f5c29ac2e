// Tromp-Taylor area scoring on the reference.
#pragma once

#include "reference/grid.hpp"

namespace hoshi::reference {

/// The points of `through` from which a path within it leads to a neighbour in `targets`. This is
/// what the Tromp-Taylor rules call "reach".
PointSet reaching(BoardSize size, const PointSet& through, const PointSet& targets);

/// The stones that do not reach an empty point. A legal position has none.
PointSet stones_without_liberty(BoardSize size, const Stones& stones);

/// Each colour's stones, and the empty points that reach that colour alone.
ByColor<PointSet> area(BoardSize size, const Stones& stones);
inline ByColor<PointSet> area(const Grid& grid) { return area(grid.size(), grid.stones()); }

}  // namespace hoshi::reference
