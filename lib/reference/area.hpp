// Tromp-Taylor area scoring on the reference.
#pragma once

#include "reference/grid.hpp"

namespace hoshi::reference {

/// Each colour's stones, and the empty regions that border that colour alone.
ByColor<PointSet> area(const Grid& grid);

}  // namespace hoshi::reference
