// Signs that a game was not played to its end.
#pragma once

#include <span>

#include "hoshi/point_set.hpp"

namespace hoshi::detail::life {

struct Borders {
  /// Where an area that one side all but owns reaches the other side's stones.
  PointSet open;
  /// Whether more is still to play for than the neutral points of a finished game.
  bool unfinished = false;
};

/// Compares the territory that the living stones enclose with the `ownership` of each point.
Borders inspect_borders(BoardSize size, const Stones& living, std::span<const float> ownership);

}  // namespace hoshi::detail::life
