// Draws a board as SVG or text.
#pragma once

#include <string>
#include <vector>

#include "hoshi/point_set.hpp"

namespace hoshi {

/// A board to be drawn. Whatever lies off the board is left out.
struct Picture {
  BoardSize size;
  Stones stones;
  PointSet dead;
  ByColor<PointSet> territory;
  /// The heat map: for each point in reading order, from 1 (Black's) to -1 (White's). May be empty.
  std::vector<double> ownership;
  /// One line of UTF-8 under the board.
  std::string caption;
  /// Stones to mark as added after the end of the record. The SVG numbers them in this order.
  std::vector<Point> added;
};

/// A standalone SVG image.
std::string to_svg(const Picture& picture);

/// The board with its coordinates, for a terminal, without the heat map or the caption. Living
/// stones are "X" and "O", dead ones "x" and "o", added ones "B" and "W", and empty territory is
/// "+" (Black's) and "-".
std::string to_text(const Picture& picture);

}  // namespace hoshi
