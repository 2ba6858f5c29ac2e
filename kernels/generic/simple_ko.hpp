#pragma once

#include "generic/gather.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Remembers where a stone among enemies has just captured on one side only. That point is a ko
/// if it is among enemies too, for then the chain that stood there was a single stone.
template <class G>
class SimpleKo {
 public:
  explicit SimpleKo(G geometry) : geometry_(geometry) {}

  void start(int lane, Vertex ko) {
    if (ko == no_point) return;
    flip(point_.row[ko / vertex_stride], lane);
    flip(point_.column[ko % vertex_stride], lane);
  }

  void clear(Bits lanes) {
    for (int row = 0; row < geometry_.rows(); ++row) point_.row[row] &= ~lanes;
    geometry_.for_each_column([&](int column) { point_.column[column] &= ~lanes; });
  }

  /// The lanes whose spot is the remembered point.
  [[gnu::flatten]] Bits is_at(const OneHotPoint<G>& spot) const {
    return meet(point_.row, spot.row, geometry_.rows()) &
           meet(point_.column, spot.column, geometry_.columns());
  }

  /// Forgets the point of the lanes in `moved`. Those in `captured` have played among enemies, and
  /// took the sides in `taken`.
  [[gnu::flatten]] void update(Bits moved, Bits captured, const Cross& taken,
                               const OneHotPoint<G>& spot) {
    const Bits once = captured & ~taken.several_sides();
    const auto move_line = [&](BitSlicedRow<G>& point, const BitSlicedRow<G>& from, int length,
                               Bits lower, Bits higher) {
      const Bits same = once & ~(lower | higher);
      lower &= once;
      higher &= once;
      for (int i = 0; i < length; ++i) {
        point[i] =
            (point[i] & ~moved) | (from[i + 1] & lower) | (from[i] & same) | (from[i - 1] & higher);
      }
    };
    move_line(point_.row, spot.row, geometry_.rows(), taken.up, taken.down);
    move_line(point_.column, spot.column, geometry_.columns(), taken.left, taken.right);
  }

 private:
  static Bits meet(const BitSlicedRow<G>& a, const BitSlicedRow<G>& b, int length) {
    Bits lanes = none();
    for (int i = 0; i < length; ++i) lanes |= a[i] & b[i];
    return lanes;
  }

  G geometry_;
  OneHotPoint<G> point_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
