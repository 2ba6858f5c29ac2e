// The stones of every lane's game.
#pragma once

#include "generic/flood.hpp"
#include "generic/geometry.hpp"
#include "generic/lane_selection.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// What one step does to each lane.
struct Change {
  Bits moved;     ///< A stone or a pass: the turn goes to the other player.
  Bits placed;    ///< A stone.
  Bits captures;  ///< A stone that removes the opponent's stones without a liberty.
  Bits suicides;  ///< A stone that removes the mover's own.

  void cancel(Bits lanes) {
    *this = {moved & ~lanes, placed & ~lanes, captures & ~lanes, suicides & ~lanes};
  }

  /// The lanes that lose the stone on a point.
  Bits removes(Bits theirs, Bits no_liberty) const {
    return no_liberty & ((theirs & captures) | suicides);
  }
};

/// The contents of one point.
struct Stone {
  Bits filled;
  Bits theirs;
};

/// One row of the boards.
template <class B>
struct Row {
  B* filled;
  B* theirs;

  Stone operator[](int column) const { return {filled[column], theirs[column]}; }

  /// `in_row` places only the stones that are in this row, and `in_column` holds the lanes whose
  /// target is in the column. Returns what the point has become.
  Stone change(int column, const Change& in_row, Bits in_column, Bits no_liberty) const {
    const Bits before = load_once(theirs[column]);
    const Bits with_stone = or_and(filled[column], in_row.placed, in_column);
    const Bits dead = before & no_liberty;
    Stone stone;
    stone.theirs =
        logic(before, with_stone, in_row.moved, [](auto a, auto b, auto c) { return a ^ (b & c); });
    stone.filled = unless_both(with_stone, dead, in_row.captures);
    filled[column] = stone.filled;
    theirs[column] = stone.theirs;
    return stone;
  }
};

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
  /// The stones of the player who is not to move.
  const BitSlicedPlane<G>& theirs() const { return theirs_; }
  Bits white_to_move() const { return white_to_move_; }

  /// A change is made in two parts: this, and then Row::change() on every point. Returns what is
  /// left for those.
  Change begin_change(Change change, const BitSlicedPlane<G>& no_liberty) {
    white_to_move_ ^= change.moved;
    if (any(change.suicides)) remove(change.suicides, no_liberty);
    return {change.moved, change.placed & ~change.suicides, change.captures, none()};
  }

  Row<Bits> row(int row) { return {filled_[row], theirs_[row]}; }

  /// Reads the selected lanes, by colour, and clears them.
  [[gnu::noinline, gnu::flatten]] void take(LaneSelection selection, PlaneBatch (&stones)[2]) {
    const Bits white_moves = selection.read<1>(&white_to_move_);
    const Bits black_is_theirs = (white_moves << 32) - white_moves;  // All ones in those words.
    for (int row = 0; row < geometry_.rows(); ++row) {
      const Row<Bits> points = this->row(row);
      Bits filled = none();
      Bits theirs = none();
      geometry_.for_each_column([&](int step) {
        const int column = geometry_.columns() - 1 - step;
        const Stone stone = points[column];
        filled = selection.shift_in(filled, stone.filled);
        theirs = selection.shift_in(theirs, stone.theirs);
        points.filled[column] = stone.filled & ~selection.lanes();
        points.theirs[column] = stone.theirs & ~selection.lanes();
      });
      stones[white][row] = theirs ^ (filled & black_is_theirs);
      stones[black][row] = filled ^ stones[white][row];
    }
    white_to_move_ &= ~selection.lanes();
  }

  /// Sets up a lane that has been cleared.
  void write(int lane, const Planes& stones, Side to_move) {
    for (int row = 0; row < geometry_.rows(); ++row) {
      write_row(lane, stones.of[black].row[row] | stones.of[white].row[row], filled_[row]);
      write_row(lane, stones.of[1 - to_move].row[row], theirs_[row]);
    }
  }

  void set_white_to_move(int lane) { flip(white_to_move_, lane); }

  /// Fills in the rows of the board only.
  [[gnu::flatten]] void read(int lane, Planes& stones) const {
    const Side mover = has(white_to_move_, lane) ? white : black;
    for (int row = 0; row < geometry_.rows(); ++row) {
      const std::uint32_t theirs = read_row<G::limit>(lane, theirs_[row]);
      stones.of[mover].row[row] =
          read_row<G::limit>(lane, filled_[row]) & geometry_.full_row() & ~theirs;
      stones.of[1 - mover].row[row] = theirs;
    }
  }

 private:
  [[gnu::noinline]] void remove(Bits lanes, const BitSlicedPlane<G>& stones) {
    for (int row = 0; row < geometry_.rows(); ++row) {
      for (int column = 0; column < geometry_.columns(); ++column) {
        filled_[row][column] &= ~(stones[row][column] & lanes);
      }
    }
  }

  G geometry_;
  BitSlicedPlane<G> filled_{all()};
  BitSlicedPlane<G> theirs_{none()};
  Bits white_to_move_ = none();
};

}  // namespace hoshi::kernels::HOSHI_TARGET
