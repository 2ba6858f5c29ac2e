// The points that a move is drawn from: empty, not the mover's eye, and not yet rejected this turn.
#pragma once

#include "generic/boards.hpp"
#include "generic/gather.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <class G>
class Candidates {
 public:
  using Count = BitSlicedUInt<width_of(G::limit* G::limit)>;

  explicit Candidates(G geometry) : geometry_(geometry) {}

  /// Makes the change on the boards, and in the same pass lists the candidates: afresh for the
  /// lanes in `new_turn`, and without `target` for those in `rejected`. Returns their number.
  [[gnu::noinline, gnu::flatten]] Count update(Boards<G>& boards, Change change,
                                               const OneHotPoint<G>& target,
                                               const BitSlicedPlane<G>& no_liberty, Bits new_turn,
                                               Bits rejected) {
    change = boards.begin_change(change, no_liberty);
    const auto changer_of = [&](int row) {
      const Change in_row{change.moved, change.placed & target.row[row], change.captures, none()};
      return [in_row, stones = boards.row(row), no_liberty = no_liberty[row]](int column,
                                                                              Bits in_column) {
        return stones.change(column, in_row, in_column, no_liberty[column]);
      };
    };

    geometry_.for_each_column(
        [&, change_top = changer_of(0)](int column) { change_top(column, target.column[column]); });
    for (int row = 0; row < geometry_.rows(); ++row) {
      // Below the last row is the mirror image of the one above, which has been changed already.
      const bool is_last = row + 1 == geometry_.rows();
      if (is_last) change = {none(), none(), none(), none()};
      list_row(boards.row(row > 0 ? row - 1 : 1), boards.row(row),
               changer_of(is_last ? row - 1 : row + 1), open_[row], target, new_turn,
               target.row[row] & rejected);
      in_row_[row] = count_row(open_[row]);
    }
    Count total = Count::zero();
    for (int row = 0; row < geometry_.rows(); ++row) total.add(in_row_[row]);
    return total;
  }

  /// Finds each lane's candidate number `rank` in reading order; none if it has no candidates.
  ///
  /// The rank counts down along the rows, then along the chosen row. It goes below zero exactly
  /// once, because it then wraps round to more than is left to subtract.
  [[gnu::noinline, gnu::flatten]] void select(Count rank, OneHotPoint<G>& target) const {
    RowCount rank_in_row = RowCount::zero();
    for (int row = 0; row < geometry_.rows(); ++row) {
      const Count before = rank;
      const Bits here = rank.subtract(in_row_[row]);
      target.row[row] = here;
      unrolled<row_count_width>([&](int i) { rank_in_row.bit[i] |= before.bit[i] & here; });
    }

    Bits chosen_row[G::limit];
    const auto open_at = [&](int row, int column) { return open_[row][column]; };
    unrolled<3>([&](int residue) {
      gather_rows(geometry_, residue, target.row, open_at, [&](int column, Bits open) {
        chosen_row[column] = residue == 0 ? open : chosen_row[column] | open;
      });
    });
    geometry_.for_each_column(
        [&](int column) { target.column[column] = rank_in_row.decrement(chosen_row[column]); });
  }

 private:
  static constexpr int row_count_width = width_of(G::limit);
  using RowCount = BitSlicedUInt<row_count_width>;

  /// What the eye test needs of three points, one above the other.
  struct Column {
    Bits supports_eye;  // The middle point is ours, and not both of the others are theirs.
    Bits any_theirs;    // Of the points above and below.
    Bits both_ours;     // Likewise.
    Bits open;          // The middle point is a candidate, unless it is an eye.
  };

  /// `change_below(column)` brings the point below up to date, and returns it.
  ///
  /// Beyond an edge we look at the mirror image of the board. That doubles the enemy's diagonal
  /// stones, so one of them makes an eye on the edge false, as it should.
  template <class ChangeBelow>
  void list_row(Row<Bits> above, Row<Bits> row, ChangeBelow change_below, Bits* open,
                const OneHotPoint<G>& target, Bits new_turn, Bits rejected) {
    const auto read = [&](int column) {
      const Bits in_column = load_once(target.column[column]);
      const Stone below = change_below(column, in_column);
      const Bits theirs_above = load_once(above.theirs[column]);
      const Bits filled = load_once(row.filled[column]);
      Column result;
      result.any_theirs = theirs_above | below.theirs;
      result.supports_eye = unless_both(filled ^ row.theirs[column], theirs_above, below.theirs);
      result.both_ours = logic(below.filled, result.any_theirs, above.filled[column],
                               [](auto a, auto b, auto c) { return a & ~b & c; });
      result.open = logic(or_and(filled, rejected, in_column), new_turn, open[column],
                          [](auto a, auto b, auto c) { return ~a & (b | c); });
      return result;
    };
    const auto list = [&](int column, const Column& left, const Column& middle,
                          const Column& right) {
      const Bits surrounded = and_and(middle.both_ours, left.supports_eye, right.supports_eye);
      open[column] = middle.open & ~unless_both(surrounded, left.any_theirs, right.any_theirs);
    };

    Column middle = read(0);
    if (geometry_.columns() == 1) {
      const Column edge{all(), none(), none(), none()};
      return list(0, edge, middle, edge);
    }
    Column left = middle;
    middle = read(1);
    list(0, middle, left, middle);
    geometry_.template for_each_column<2>([&](int column) {
      const Column right = read(column);
      list(column - 1, left, middle, right);
      left = middle;
      middle = right;
    });
    list(geometry_.columns() - 1, left, middle, left);
  }

  RowCount count_row(const Bits* open) const {
    if constexpr (G::is_fixed) {
      return count_set_bits<G::limit>(open);
    } else {
      static_assert(G::limit % 5 == 0, "the last five may lie off the board, but not off the row");
      RowCount count = RowCount::zero();
      for (int first = 0; first < geometry_.columns(); first += 5)
        count.add(count_set_bits<5>(open + first));
      return count;
    }
  }

  G geometry_;
  BitSlicedPlane<G> open_{none()};
  RowCount in_row_[G::limit];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
