// The basic ko rule for every lane.
#pragma once

#include "generic/gather.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Remembers the point that a stone surrounded by enemies has just captured, if it captured on one
/// side only. That point is a ko if it too is surrounded, since a single stone then stood there.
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

  /// The lanes whose target is the remembered point.
  [[gnu::flatten]] Bits is_at(const OneHotPoint<G>& target) const {
    return intersect(point_.row, target.row, geometry_.rows()) &
           intersect(point_.column, target.column, geometry_.columns());
  }

  /// Forgets the point of the lanes in `moved`. Those in `captured` have captured from a point
  /// surrounded by enemies.
  [[gnu::flatten]] void update(Bits moved, Bits captured, const Cross& captured_sides,
                               const OneHotPoint<G>& target) {
    const Bits once = captured & ~captured_sides.several_sides();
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
    move_line(point_.row, target.row, geometry_.rows(), captured_sides.up, captured_sides.down);
    move_line(point_.column, target.column, geometry_.columns(), captured_sides.left,
              captured_sides.right);
  }

 private:
  static Bits intersect(const BitSlicedRow<G>& a, const BitSlicedRow<G>& b, int length) {
    Bits lanes = none();
    for (int i = 0; i < length; ++i) lanes |= a[i] & b[i];
    return lanes;
  }

  G geometry_;
  OneHotPoint<G> point_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
