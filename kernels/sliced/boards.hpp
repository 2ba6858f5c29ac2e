// The stones of every lane's game.
#pragma once

#include "scoring/flood.hpp"
#include "sliced/geometry.hpp"
#include "sliced/lane_selection.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// What one step does to each lane.
struct Change {
  Bits moved;     ///< A stone or a pass: the turn goes to the other player.
  Bits placed;    ///< A stone.
  Bits rejected;  ///< No move: the target is a suicide or retakes a ko.
  Bits captures;  ///< A stone that removes the opponent's stones without a liberty.
  Bits suicides;  ///< A stone that removes the mover's own.

  void cancel(Bits lanes) {
    *this = {moved & ~lanes, placed & ~lanes, rejected, captures & ~lanes, suicides & ~lanes};
  }
};

/// The contents of one point. A point that is `theirs` but not `filled` is empty, and was rejected
/// in this turn. It is no eye's diagonal and has no empty neighbour, so the mark misleads no test.
struct Cell {
  Bits filled;
  Bits theirs;
};

/// One row of the boards.
struct CellRow {
  Bits* filled;
  Bits* theirs;

  Cell operator[](int column) const {
    if constexpr (register_count >= 32)
      return {load_once(filled[column]), load_once(theirs[column])};
    return {filled[column], theirs[column]};
  }

  /// Applies a step to one point, and returns what it has become. `in_row` places and rejects only
  /// in this row, and `in_column` holds the lanes whose target is in the column.
  template <bool captures>
  Cell apply(int column, const Change& in_row, Bits in_column, const Bits* no_liberty) const {
    const Bits was_theirs = load_once(theirs[column]);
    Bits kept = filled[column];
    if constexpr (captures) {
      kept = logic(was_theirs & no_liberty[column], in_row.captures, kept,
                   [](auto a, auto b, auto c) { return ~(a & b) & c; });
    }
    const Bits now_filled = or_and(kept, in_row.placed, in_column);
    // After a move the other stones are theirs, which also erases the marks.
    const Bits now_theirs =
        logic(or_and(was_theirs, in_row.rejected, in_column), now_filled, in_row.moved,
              [](auto a, auto b, auto c) { return (a ^ c) & ~(~b & c); });
    filled[column] = now_filled;
    theirs[column] = now_theirs;
    return {now_filled, now_theirs};
  }
};

/// Overwrites the selected lanes of a plane, each with the board of its word.
template <class G>
[[gnu::noinline, gnu::flatten]] void write_lanes(G geometry, LaneSelection selection,
                                                 const PlaneBatch& boards,
                                                 BitSlicedPlane<G>& plane) {
  rolled(0, geometry.rows(), [&](int row) {
    const Bits words = boards[row];
    Bits* const points = plane[row];
    if (any(words)) {
      geometry.for_each_column([&](int column) { selection.write(words, column, points[column]); });
    } else {
      geometry.for_each_column([&](int column) { points[column] &= ~selection.lanes(); });
    }
  });
}

/// Stones are kept as seen by the player to move, so lanes need not agree on whose turn it is.
template <class G>
class Boards {
 public:
  explicit Boards(G geometry) : geometry_(geometry) {
    for (int row = 0; row < geometry_.rows(); ++row) {
      for (int column = 0; column < geometry_.columns(); ++column) filled_[row][column] = none();
    }
  }

  /// The points with a stone, and the border.
  const BitSlicedPlane<G>& filled() const { return filled_; }
  /// The stones of the player who is not to move, and the rejected points.
  const BitSlicedPlane<G>& theirs() const { return theirs_; }
  Bits white_to_move() const { return white_to_move_; }

  CellRow row(int row) { return {filled_[row], theirs_[row]}; }
  void end_turn(Bits lanes) { white_to_move_ ^= lanes; }

  /// Starts games in the selected lanes. `white_to_move` may hold only those.
  void write(LaneSelection selection, const PlaneBatch (&stones)[2], Bits white_to_move) {
    white_to_move_ = (white_to_move_ & ~selection.lanes()) | white_to_move;
    const Bits black_is_theirs = selection.spread(white_to_move_);
    PlaneBatch filled(geometry_.rows());
    PlaneBatch theirs(geometry_.rows());
    for (int row = 0; row < geometry_.rows(); ++row) {
      filled[row] = stones[black][row] | stones[white][row];
      theirs[row] = choose(black_is_theirs, stones[black][row], stones[white][row]);
    }
    write_lanes(geometry_, selection, filled, filled_);
    write_lanes(geometry_, selection, theirs, theirs_);
  }

  /// Reads the selected lanes, whose games are over, by colour.
  [[gnu::noinline, gnu::flatten]] void read(LaneSelection selection,
                                            PlaneBatch (&stones)[2]) const {
    const Bits black_is_theirs = selection.spread(white_to_move_);
    for (int row = 0; row < geometry_.rows(); ++row) {
      Bits filled = none();
      Bits theirs = none();
      geometry_.for_each_column([&](int step) {
        const int column = geometry_.columns() - 1 - step;
        filled = selection.shift_in(filled, filled_[row][column]);
        theirs = selection.shift_in(theirs, theirs_[row][column]);
      });
      stones[white][row] = theirs ^ (filled & black_is_theirs);
      stones[black][row] = filled ^ stones[white][row];
    }
  }

  /// Reads one lane. It fills in the rows of the board only.
  [[gnu::flatten]] void read(int lane, Planes& stones) const {
    const Side mover = has(white_to_move_, lane) ? white : black;
    for (int row = 0; row < geometry_.rows(); ++row) {
      const std::uint32_t filled = read_row(lane, filled_[row], geometry_.columns());
      const std::uint32_t theirs = read_row(lane, theirs_[row], geometry_.columns());
      stones.of[mover].row[row] = filled & ~theirs;
      stones.of[1 - mover].row[row] = filled & theirs;
    }
  }

 private:
  G geometry_;
  BitSlicedPlane<G> filled_{all()};
  BitSlicedPlane<G> theirs_{none()};
  Bits white_to_move_ = none();
};

}  // namespace hoshi::kernels::HOSHI_TARGET
