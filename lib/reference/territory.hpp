// Territory, with eyes judged by their shape. The comments of territory.cpp state the rules.
#pragma once

#include "hoshi/point_set.hpp"

namespace hoshi::reference {

/// What one colour has.
struct Territory {
  PointSet points;
  PointSet false_eyes;  ///< Surrounded points that must be filled, and so do not count.
  int eye_points = 0;   ///< The two points that each group cannot fill, summed.

  friend bool operator==(const Territory&, const Territory&) = default;
};

ByColor<Territory> territory(BoardSize size, const Stones& living, const Stones& dead = {});

}  // namespace hoshi::reference
