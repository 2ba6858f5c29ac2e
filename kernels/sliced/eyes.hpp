// Finds the candidates of a row, from left to right: the points that are empty, not the mover's
// eye, and not yet rejected in this turn.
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
    const Bits supports_eye = logic(above.theirs, below.theirs, middle.filled & ~middle.theirs,
                                    [](auto a, auto b, auto c) { return ~(a & b) & c; });
    if (!has_ternary_logic) middle = {middle.filled | middle.theirs, none()};  // Frees a register.
    return {middle, any_theirs, both_ours, supports_eye};
  }
};

/// `read(column)` gives an EyeColumn, and is called once for each column, in order.
template <class G, class Read>
class CandidateScanner {
 public:
  CandidateScanner(G geometry, Read read) : geometry_(geometry), read_(read), here_(read_(0)) {}

  /// The lanes in which the next point is a candidate.
  Bits next() {
    ++column_;
    const EyeColumn right = column_ < geometry_.columns() ? read_(column_) : left_;
    if (column_ == 1) left_ = right;
    return advance(right);
  }

  /// Tests the next point without a branch. The point must be on neither edge.
  Bits next_inner() { return advance(read_(++column_)); }

 private:
  Bits advance(const EyeColumn& right) {
    const Bits surrounded = and_and(here_.both_ours, left_.supports_eye, right.supports_eye);
    const Bits eye = unless_both(surrounded, left_.any_theirs, right.any_theirs);
    const Bits candidate = logic(eye, here_.middle.filled, here_.middle.theirs,
                                 [](auto a, auto b, auto c) { return ~(a | b | c); });
    left_ = here_;
    here_ = right;
    return candidate;
  }

  G geometry_;
  Read read_;
  int column_ = 0;
  EyeColumn left_{{}, none(), none(), all()};  // The edge, for a board one point wide.
  EyeColumn here_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
