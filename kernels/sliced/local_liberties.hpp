// Looks for liberties within the 5×5 window around each lane's target. That is enough to decide
// most moves that capture nothing, and most one-stone suicides.
#pragma once

#include "sliced/window.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// The sides on which a target has the edge within `distance`, which is 1 or 2.
template <class G>
Sides edges_within(int distance, G geometry, const OneHotPoint<G>& target) {
  const auto near = [&](const BitSlicedRow<G>& line, int edge, int inwards) {
    return distance == 1 ? line[edge] : line[edge] | line[edge + inwards];
  };
  return {near(target.row, 0, 1), near(target.row, geometry.rows() - 1, -1),
          near(target.column, 0, 1), near(target.column, geometry.columns() - 1, -1)};
}

/// A flood fill from the empty points of a window, other than its centre, through some stones.
template <class IsStone>
class WindowFill {
 public:
  WindowFill(const Window<2>& empty, IsStone is_stone) : is_stone_(is_stone) {
    unrolled<25>([&](int i) { reached_.cells[i / 5][i % 5] = empty.cells[i / 5][i % 5]; });
    reached_(0, 0) = none();
    extend(2, 1);
    extend(1, 2);
    extend(2, 0);
    extend_around_centre();
  }

  void extend_around_centre() {
    extend(1, 1);
    extend(1, 0);
  }

  Sides reached() const { return reached_.sides(); }

 private:
  /// Extends the fill to a point, and to its images under the three rotations.
  void extend(int down, int right) {
    extend_to(down, right);
    extend_to(right, -down);
    extend_to(-down, -right);
    extend_to(-right, down);
  }

  void extend_to(int down, int right) {
    const auto at = [&](int y, int x) { return y * y > 4 || x * x > 4 ? none() : reached_(y, x); };
    const Bits neighbors =
        at(down - 1, right) | at(down + 1, right) | at(down, right - 1) | at(down, right + 1);
    reached_(down, right) = or_and(reached_(down, right), neighbors, is_stone_(down, right));
  }

  IsStone is_stone_;
  Window<2> reached_;
};

/// What the window proves about a stone on the target.
struct LocalVerdict {
  Bits has_liberty;
  Bits captures_nothing;
  Bits among_enemies;
};

template <class G>
[[gnu::noinline, gnu::flatten]] LocalVerdict judge_locally(G geometry, const OneHotPoint<G>& target,
                                                           const Window<2>& empty,
                                                           const Window<2>& theirs) {
  const Sides edges[] = {Sides(), theirs.mirror(edges_within(1, geometry, target)),
                         theirs.mirror(edges_within(2, geometry, target))};
  const WindowFill own(empty, [&](int down, int right) {
    const Bits off_board = (down < 0 ? edges[-down].up : edges[down].down) |
                           (right < 0 ? edges[-right].left : edges[right].right);
    return ~(theirs(down, right) | off_board);
  });
  const Bits has_liberty = own.reached().any_side();

  WindowFill enemy(empty, [&](int down, int right) { return theirs(down, right); });
  enemy.extend_around_centre();
  const Sides safe = enemy.reached();
  const Sides unsafe = theirs.sides() & Sides{~safe.up, ~safe.down, ~safe.left, ~safe.right};
  return {has_liberty, ~unsafe.any_side(), (theirs.sides() | edges[1]).all_sides()};
}

}  // namespace hoshi::kernels::HOSHI_TARGET
