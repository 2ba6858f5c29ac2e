// The shape of the board, fixed at compile time for the tuned sizes, and arrays of that shape.
#pragma once

#include "hoshi_kernels/kernels.hpp"
#include "sliced/bit_sliced_uint.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int value>
struct Constant {
  static constexpr int get = value;
};

enum class Fit : std::uint8_t {
  exact,   ///< The board is `side` × `side`, so every loop bound is a constant.
  within,  ///< It is at most that large, and known only at run time.
};

template <int side, Fit fit>
class Geometry {
 public:
  static constexpr bool is_fixed = fit == Fit::exact;
  /// The most rows or columns.
  static constexpr int limit = side;

  explicit Geometry(Shape shape) : shape_(shape) {}

  Shape shape() const { return {columns(), rows()}; }
  int columns() const { return is_fixed ? side : shape_.columns; }
  int rows() const { return is_fixed ? side : shape_.rows; }
  std::uint32_t full_row() const { return (1U << columns()) - 1; }
  int points() const { return columns() * rows(); }

  template <class Visit>
  void for_each_column(Visit visit) const {
    if constexpr (is_fixed) {
      unrolled<side>(visit);
    } else {
      for (int column = 0; column < columns(); ++column) visit(column);
    }
  }

  /// Calls `visit(Constant<height>, offset)` for strips of rows that add up to the board.
  template <int height, class Visit>
  void for_each_strip(Visit visit) const {
    rolled(0, rows() / height, [&](int strip) { visit(Constant<height>(), strip * height); });
    const int offset = rows() - rows() % height;
    if constexpr (is_fixed) {
      if constexpr (side % height > 0) visit(Constant<side % height>(), offset);
    } else {
      static_assert(height <= 3);
      if (rows() - offset == 2) visit(Constant<2>(), offset);
      if (rows() - offset == 1) visit(Constant<1>(), offset);
    }
  }

 private:
  Shape shape_;
};

/// A register for each row, or for each column, and two empty ones beyond either end.
template <class G>
class BitSlicedRow {
 public:
  BitSlicedRow() {
    for (Bits& cell : cells_) cell = none();
  }

  Bits& operator[](int index) { return cells_[index + 2]; }
  const Bits& operator[](int index) const { return cells_[index + 2]; }

 private:
  Bits cells_[G::limit + 4];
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

/// A point for each lane, as the numbers of its row and its column.
template <class G>
struct BinaryPoint {
  static constexpr int width = width_of(G::limit - 1);

  BitSlicedUInt<width> row;
  BitSlicedUInt<width> column;

  [[gnu::flatten]] static BinaryPoint of(const OneHotPoint<G>& one_hot) {
    BinaryPoint point = {};
    unrolled<width>([&](int bit) {
      unrolled<G::limit>([&](int i) {
        if ((i >> bit & 1) == 0) return;
        point.row.bit[bit] |= one_hot.row[i];
        point.column.bit[bit] |= one_hot.column[i];
      });
    });
    return point;
  }

  /// The same point in every lane.
  static BinaryPoint of(Vertex vertex) {
    BinaryPoint point;
    unrolled<width>([&](int bit) {
      point.row.bit[bit] = (vertex / vertex_stride >> bit & 1) != 0 ? all() : none();
      point.column.bit[bit] = (vertex >> bit & 1) != 0 ? all() : none();
    });
    return point;
  }

  void replace(Bits lanes, const BinaryPoint& other) {
    row.replace(lanes, other.row);
    column.replace(lanes, other.column);
  }
};

}  // namespace hoshi::kernels::HOSHI_TARGET
