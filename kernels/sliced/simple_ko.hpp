// The basic ko rule for every lane.
#pragma once

#include "sliced/window.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Remembers the point that a stone surrounded by enemies has just captured, if it captured on one
/// side only. That point is a ko if it too is surrounded, since a single stone then stood there.
template <class G>
class SimpleKo {
 public:
  /// Starts a game in a lane, whose last turn must have ended.
  void start(int lane, Vertex ko) {
    if (ko == no_point) return;
    point_.replace(lane_alone(lane), BinaryPoint<G>::of(ko));
    has_point_ |= lane_alone(lane);
  }

  void end_turn(Bits lanes) { has_point_ &= ~lanes; }

  /// The lanes whose target is the remembered point.
  [[gnu::flatten]] Bits is_at(const BinaryPoint<G>& target) const {
    return has_point_ & point_.row.equals(target.row) & point_.column.equals(target.column);
  }

  /// Takes note of the lanes that have captured from a target surrounded by enemies.
  [[gnu::flatten]] void note_captures(Bits lanes, const Sides& captured, BinaryPoint<G> point) {
    lanes &= ~captured.several_sides();
    point.row.decrement(captured.up);
    point.row.increment(captured.down);
    point.column.decrement(captured.left);
    point.column.increment(captured.right);
    point_.replace(lanes, point);
    has_point_ |= lanes;
  }

 private:
  Bits has_point_ = none();
  BinaryPoint<G> point_ = {};
};

}  // namespace hoshi::kernels::HOSHI_TARGET
