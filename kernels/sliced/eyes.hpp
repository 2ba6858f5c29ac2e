// Finds the mover's eyes along a row, from left to right.
//
// Beyond an edge lies the mirror image of the board. That doubles the opponent's diagonal stones,
// so one of them makes an eye on the edge false, as it should.
#pragma once

#include "sliced/boards.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// What the eye test needs of three points, one above the other.
struct EyeColumn {
  Cell middle;
  Bits any_theirs;    ///< The point above or the point below is the opponent's.
  Bits both_ours;     ///< Both of those points are the mover's.
  Bits supports_eye;  ///< The middle point is ours, and not both of the others are theirs.

  static EyeColumn of(Cell above, Cell middle, Cell below) {
    const Bits any_theirs = above.theirs | below.theirs;
    const Bits both_ours = logic(below.filled, any_theirs, above.filled,
                                 [](auto a, auto b, auto c) { return a & ~b & c; });
    const Bits spoils = or_and(middle.theirs, above.theirs, below.theirs);
    return {middle, any_theirs, both_ours, middle.filled & ~spoils};
  }
};

/// `read(column)` gives an EyeColumn, and is called once for each column, in order.
template <class G, class Read>
class EyeScanner {
 public:
  EyeScanner(G geometry, Read read) : geometry_(geometry), read_(read), here_(read_(0)) {}

  /// The lanes in which the next point, if it is empty, is an eye.
  Bits next() {
    ++column_;
    const EyeColumn right = column_ < geometry_.columns() ? read_(column_) : left_;
    if (column_ == 1) left_ = right;
    return advance(right);
  }

  /// Tests the next point without a branch. The point must be on neither edge.
  Bits next_inner() { return advance(read_(++column_)); }

  /// The point that was tested last.
  Cell last() const { return left_.middle; }

 private:
  Bits advance(const EyeColumn& right) {
    const Bits surrounded = and_and(here_.both_ours, left_.supports_eye, right.supports_eye);
    const Bits eye = unless_both(surrounded, left_.any_theirs, right.any_theirs);
    left_ = here_;
    here_ = right;
    return eye;
  }

  G geometry_;
  Read read_;
  int column_ = 0;
  EyeColumn left_{{}, none(), none(), all()};  // The edge, for a board one point wide.
  EyeColumn here_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
