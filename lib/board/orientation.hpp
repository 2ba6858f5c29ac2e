// The symmetries of a board.
#pragma once

#include <utility>

#include "hoshi/point.hpp"

namespace hoshi::detail::board {

/// How many orientations keep the board's shape. They are numbered from 0.
constexpr int orientation_count(BoardSize size) { return size.is_square() ? 8 : 4; }

/// Where the action of a stone goes in an orientation.
constexpr int turned_action(int action, int orientation, BoardSize size) {
  int column = action % size.columns();
  int row = action / size.columns();
  if ((orientation & 4) != 0) std::swap(column, row);
  if ((orientation & 1) != 0) column = size.columns() - 1 - column;
  if ((orientation & 2) != 0) row = size.rows() - 1 - row;
  return row * size.columns() + column;
}

}  // namespace hoshi::detail::board
