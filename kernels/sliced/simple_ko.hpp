// The basic ko rule for every lane.
#pragma once

#include "sliced/window.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Remembers the point that a stone surrounded by enemies has just captured, if it captured on one
/// side only. That point is a ko if it too is surrounded, since a single stone then stood there.
template <class G>
class SimpleKo {
 public:
  explicit SimpleKo(G geometry) : geometry_(geometry) {}

  /// Starts a game in a lane, whose last turn must have ended.
  void start(int lane, Vertex ko) {
    if (ko == no_point) return;
    const Bits only_lane = lane_alone(lane);
    const auto set_line = [&](BitSlicedRow<G>& line, int index) {
      for (int i = 0; i < G::limit; ++i) line[i] &= ~only_lane;
      line[index] |= only_lane;
    };
    set_line(point_.row, ko / vertex_stride);
    set_line(point_.column, ko % vertex_stride);
    has_point_ |= only_lane;
  }

  void end_turn(Bits lanes) { has_point_ &= ~lanes; }

  /// The lanes whose target is the remembered point.
  [[gnu::flatten]] Bits is_at(const OneHotPoint<G>& target) const {
    return has_point_ & intersect(point_.row, target.row, geometry_.rows()) &
           intersect(point_.column, target.column, geometry_.columns());
  }

  /// Takes note of the lanes that have captured from a target surrounded by enemies.
  [[gnu::flatten]] void note_captures(Bits lanes, const Sides& captured,
                                      const OneHotPoint<G>& target) {
    lanes &= ~captured.several_sides();
    const auto move_line = [&](BitSlicedRow<G>& line, const BitSlicedRow<G>& from, int length,
                               Bits lower, Bits higher) {
      const Bits same = lanes & ~(lower | higher);
      lower &= lanes;
      higher &= lanes;
      for (int i = 0; i < length; ++i) {
        line[i] =
            (line[i] & ~lanes) | (from[i + 1] & lower) | (from[i] & same) | (from[i - 1] & higher);
      }
    };
    move_line(point_.row, target.row, geometry_.rows(), captured.up, captured.down);
    move_line(point_.column, target.column, geometry_.columns(), captured.left, captured.right);
    has_point_ |= lanes;
  }

 private:
  static Bits intersect(const BitSlicedRow<G>& a, const BitSlicedRow<G>& b, int length) {
    Bits lanes = none();
    for (int i = 0; i < length; ++i) lanes |= a[i] & b[i];
    return lanes;
  }

  G geometry_;
  Bits has_point_ = none();
  OneHotPoint<G> point_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
