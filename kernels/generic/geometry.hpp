// The shape of the board, fixed at compile time for the tuned sizes, and arrays of that shape.
#pragma once

#include "generic/bit_sliced_uint.hpp"
#include "hoshi_kernels/kernels.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Marks a side that is known only at run time.
inline constexpr int any_side = 0;

template <int value>
struct Constant {
  static constexpr int get = value;
};

template <int side>
class Geometry {
 public:
  static constexpr bool is_fixed = side != any_side;
  /// The most rows or columns.
  static constexpr int limit = is_fixed ? side : max_side;

  explicit Geometry(Shape shape) : shape_(shape) {}

  Shape shape() const { return {columns(), rows()}; }
  int columns() const { return is_fixed ? side : shape_.columns; }
  int rows() const { return is_fixed ? side : shape_.rows; }
  std::uint32_t full_row() const { return (1U << columns()) - 1; }
  int points() const { return columns() * rows(); }

  template <int first = 0, class Visit>
  void for_each_column(Visit visit) const {
    if constexpr (is_fixed) {
      unrolled<side - first>([&](int i) { visit(first + i); });
    } else {
      for (int column = first; column < columns(); ++column) visit(column);
    }
  }

  /// Calls `visit(Constant<height>, offset)` for strips of rows that add up to the board. A strip
  /// is as high as its working values fit into sixteen registers.
  template <class Visit>
  void for_each_strip(Visit visit) const {
    constexpr int height = 3;
    int offset = 0;
    for (; offset + height <= rows(); offset += height) visit(Constant<height>(), offset);
    if constexpr (is_fixed) {
      if constexpr (side % height > 0) visit(Constant<side % height>(), offset);
    } else {
      if (rows() % 3 == 2) visit(Constant<2>(), offset);
      if (rows() % 3 == 1) visit(Constant<1>(), offset);
    }
  }

 private:
  Shape shape_;
};

/// A register for each row, or for each column, and an empty one beyond either end.
template <class G>
class BitSlicedRow {
 public:
  BitSlicedRow() {
    for (Bits& cell : cells_) cell = none();
  }

  Bits& operator[](int index) { return cells_[index + 1]; }
  const Bits& operator[](int index) const { return cells_[index + 1]; }

 private:
  Bits cells_[G::limit + 2];
};

/// A register for each point, and for a border one point wide.
template <class G>
class BitSlicedPlane {
 public:
  static constexpr int stride = G::limit + 1;

  explicit BitSlicedPlane(Bits everywhere) {
    for (Bits& cell : cells_) cell = everywhere;
  }

  Bits* operator[](int row) { return cells_ + (row + 1) * stride; }
  const Bits* operator[](int row) const { return cells_ + (row + 1) * stride; }

 private:
  Bits cells_[(G::limit + 2) * stride];
};

/// At most one point for each lane, as the lanes that are in each row and in each column.
template <class G>
struct OneHotPoint {
  BitSlicedRow<G> row;
  BitSlicedRow<G> column;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
