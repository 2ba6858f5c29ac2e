// The baseline for area scoring: a scalar flood fill with a queue, as a careful engine has it.
#pragma once

#include <array>
#include <cstdint>

#include "hoshi/point_set.hpp"

namespace hoshi::bench {

/// A position as bytes, with a border so that the fill needs no test for the edge.
class ByteBoard {
 public:
  /// A bit for each colour, so that the OR of a region's neighbours tells who borders it.
  enum Cell : std::uint8_t { empty = 0, black = 1, white = 2, edge = 4 };

  static constexpr int max_cells = (max_side + 2) * (max_side + 1) + 1;
  using Cells = std::array<std::uint8_t, max_cells>;

  ByteBoard(BoardSize size, const Stones& stones);

  int cell_of(Point point) const { return (point.row() + 1) * stride_ + point.column() + 1; }

  /// Fills in the owner of every point, and returns Black's points minus White's.
  int count_area(Cells& owners) const;

 private:
  int stride_;
  int cell_count_;
  int stone_lead_;
  Cells cells_;
};

}  // namespace hoshi::bench
