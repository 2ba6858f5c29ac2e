// The rotations and reflections of a board.
#pragma once

#include <cstdint>

#include "hoshi/point.hpp"
#include "hoshi/point_set.hpp"

namespace hoshi {

/// One of the eight symmetries, numbered as data sets store them: 4 transposes, then 1 reverses the
/// columns and 2 the rows. Number 0 changes nothing.
class Symmetry {
 public:
  static constexpr int count = 8;
  /// How many keep the shape of this board. They are the first in the numbering.
  static constexpr int count_for(BoardSize size) { return size.is_square() ? count : count / 2; }

  constexpr Symmetry() = default;
  /// Takes the number modulo `count`.
  constexpr explicit Symmetry(int number) : number_(static_cast<std::uint8_t>(number & 7)) {}

  constexpr int number() const { return number_; }
  constexpr Symmetry inverse() const {
    return Symmetry(number_ == 5 || number_ == 6 ? 11 - number_ : number_);
  }

  BoardSize operator()(BoardSize size) const {
    return transposes() ? *BoardSize::of(size.rows(), size.columns()) : size;
  }

  /// Where a point of a board of this size goes.
  constexpr Point operator()(Point point, BoardSize size) const {
    const int reverses_columns = transposes() ? 2 : 1;
    const int x =
        (number_ & reverses_columns) != 0 ? size.columns() - 1 - point.column() : point.column();
    const int y =
        (number_ & (3 - reverses_columns)) != 0 ? size.rows() - 1 - point.row() : point.row();
    return transposes() ? Point(y, x) : Point(x, y);
  }

  constexpr PointSet operator()(const PointSet& points, BoardSize size) const {
    PointSet image;
    for (const Point point : points) image.insert((*this)(point, size));
    return image;
  }

  friend constexpr bool operator==(Symmetry, Symmetry) = default;

 private:
  constexpr bool transposes() const { return (number_ & 4) != 0; }

  std::uint8_t number_ = 0;
};

}  // namespace hoshi
