// Territory by the rules that docs/reference/scoring.md gives, under the names that it gives them.
#pragma once

#include "hoshi/point_set.hpp"

namespace hoshi::reference {

/// What one colour has.
struct Territory {
  PointSet points;
  PointSet false_eyes;  ///< These would be among the points, but must be filled.
  int eye_points = 0;   ///< Of the points, two for each group: those that it cannot fill.

  friend bool operator==(const Territory&, const Territory&) = default;
};

ByColor<Territory> territory(BoardSize size, const Stones& living, const Stones& dead = {});

}  // namespace hoshi::reference
