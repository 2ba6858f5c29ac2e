// Counts the points that a move is drawn from, and finds the one of a given rank.
//
// Only the count of each row is stored. The row that a rank falls in is scanned again.
#pragma once

#include "sliced/eyes.hpp"
#include "sliced/window.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <class G>
class Candidates {
 public:
  using Count = BitSlicedUInt<width_of(G::limit* G::limit)>;
  using RowCount = BitSlicedUInt<width_of(G::limit)>;

  explicit Candidates(G geometry) : geometry_(geometry) {}

  /// Applies a step to the boards, and in the same pass counts the candidates that it leaves.
  /// `editor_of(row, change)` gives a function that applies it to one column of a row.
  template <class EditorOf>
  [[gnu::noinline, gnu::flatten]] void update(Boards<G>& boards, Change change,
                                              EditorOf editor_of) {
    const auto edit_top = editor_of(0, change);
    rolled(0, geometry_.columns(), [&](int column) { edit_top(column); });

    rolled(0, geometry_.rows(), [&](int row) {
      asm volatile("" ::: "memory");  // Stops g++ copying the target's columns to the stack.
      // Below the last row is the mirror image of the one above, which has been changed already.
      const bool is_last = row + 1 == geometry_.rows();
      if (is_last) change = Change();
      const auto edit_below = editor_of(is_last ? row - 1 : row + 1, change);
      const CellRow above = boards.row(row > 0 ? row - 1 : 1);
      const CellRow middle = boards.row(row);
      CandidateScanner scanner(geometry_, [&](int column) {
        const Cell below = edit_below(column);
        return EyeColumn::of(above[column], middle[column], below);
      });
      in_row_[row] = count_row(scanner);
    });
    if (rows_with_exclusions_ != 0) subtract_exclusions();
  }

  [[gnu::noinline, gnu::flatten]] Count count() const {
    Count total = Count::zero();
    for (int row = 0; row < geometry_.rows(); ++row) total.add(in_row_[row]);
    return total;
  }

  /// Finds the row of each lane's candidate number `rank` in reading order, and returns its rank
  /// within that row. A lane without candidates gets no row.
  ///
  /// The rank counts down along the rows. It goes below zero exactly once, because it then wraps
  /// round to more than is left to subtract.
  [[gnu::noinline, gnu::flatten]] RowCount select_row(Count rank, OneHotPoint<G>& target) const {
    RowCount rank_in_row = RowCount::zero();
    for (int row = 0; row < geometry_.rows(); ++row) {
      const Count before = rank;
      const Bits here = rank.subtract(in_row_[row]);
      target.row[row] = here;
      unrolled<width_of(G::limit)>([&](int i) { rank_in_row.bit[i] |= before.bit[i] & here; });
    }
    return rank_in_row;
  }

  /// Finds the column of each lane's candidate, from the strips around the selected row.
  template <int radius>
  [[gnu::noinline, gnu::flatten]] void select_column(RowCount rank, const Strip<G, radius>& empty,
                                                     const Strip<G, radius>& theirs,
                                                     OneHotPoint<G>& target) {
    if (rows_with_exclusions_ != 0) gather_exclusions(target);
    const Bits on_edge = target.row[0] | target.row[geometry_.rows() - 1];
    CandidateScanner scanner(geometry_, [&](int column) {
      const Bits above = theirs(-1, column);
      const Bits below = theirs(1, column);
      return EyeColumn::of({~empty(-1, column), or_and(above, below, on_edge)},
                           {~empty(0, column), theirs(0, column) | excluded_in_row_[column]},
                           {~empty(1, column), or_and(below, above, on_edge)});
    });
    geometry_.for_each_column(
        [&](int column) { target.column[column] = rank.decrement(scanner.next()); });
  }

  /// Strikes off a lane's target until that lane moves. It is for the points that superko forbids,
  /// which cannot be marked on the boards, since they may be diagonal to an eye.
  [[gnu::noinline]] void exclude(Bits lanes, const OneHotPoint<G>& target) {
    for (int row = 0; row < geometry_.rows(); ++row) {
      if (!any(target.row[row] & lanes)) continue;
      rows_with_exclusions_ |= 1U << row;
      for (int column = 0; column < geometry_.columns(); ++column)
        excluded_[row][column] |= target.row[row] & lanes & target.column[column];
    }
    lanes_with_exclusions_ |= lanes;
  }

  void end_turn(Bits lanes) {
    if (any(lanes & lanes_with_exclusions_)) clear_exclusions(lanes);
  }

 private:
  template <class Scanner>
  RowCount count_row(Scanner& scanner) const {
    if constexpr (G::is_fixed) {
      auto next = [&] { return scanner.next(); };
      return count_set_bits<G::limit>(next);
    } else {
      auto next = [&] { return scanner.next_inner(); };
      RowCount count = RowCount::zero();
      count.bit[0] = scanner.next();
      int left = geometry_.columns() - 1;
      for (; left > 4; left -= 4) {
        const auto three = count_set_bits<3>(next);
        count.add(three, next());
      }
      for (; left > 0; --left) count.increment(scanner.next());
      return count;
    }
  }

  template <class Visit>
  void for_each_row_with_exclusions(Visit visit) const {
    for (std::uint32_t rows = rows_with_exclusions_; rows != 0; rows &= rows - 1)
      visit(__builtin_ctz(rows));
  }

  [[gnu::noinline]] void subtract_exclusions() {
    for_each_row_with_exclusions([&](int row) {
      for (int column = 0; column < geometry_.columns(); ++column)
        in_row_[row].decrement(excluded_[row][column]);
    });
  }

  [[gnu::noinline]] void gather_exclusions(const OneHotPoint<G>& target) {
    for (int column = 0; column < geometry_.columns(); ++column) {
      Bits lanes = none();
      for_each_row_with_exclusions(
          [&](int row) { lanes |= excluded_[row][column] & target.row[row]; });
      excluded_in_row_[column] = lanes;
    }
  }

  [[gnu::noinline]] void clear_exclusions(Bits lanes) {
    lanes_with_exclusions_ &= ~lanes;
    for_each_row_with_exclusions([&](int row) {
      Bits left = none();
      for (int column = 0; column < geometry_.columns(); ++column) {
        left |= excluded_[row][column] &= ~lanes;
        excluded_in_row_[column] = none();
      }
      if (!any(left)) rows_with_exclusions_ ^= 1U << row;
    });
  }

  G geometry_;
  RowCount in_row_[G::limit] = {};

  std::uint32_t rows_with_exclusions_ = 0;
  Bits lanes_with_exclusions_ = none();
  Bits excluded_in_row_[G::limit] = {};  // In the row of each lane's target.
  Bits excluded_[G::limit][G::limit] = {};
};

}  // namespace hoshi::kernels::HOSHI_TARGET
