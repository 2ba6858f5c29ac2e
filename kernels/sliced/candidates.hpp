// Counts the points that a move is drawn from, and finds the one of a given rank. They are the
// empty points that are not the mover's eyes, and not yet rejected in this turn.
//
// Only the counts of rows, and of bands of rows, are stored. The row that a rank falls in is
// scanned again.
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
      EyeScanner scanner(geometry_, [&](int column) {
        const Cell below = edit_below(column);
        return EyeColumn::of(above[column], middle[column], below);
      });
      in_row_[row] = count_row(scanner, middle);
    });
    if (rows_with_exclusions_ != 0) subtract_exclusions();
  }

  /// Adds up the rows, and returns the total.
  [[gnu::noinline, gnu::flatten]] Count count() {
    Count total = Count::zero();
    for_each_band([&](int band) {
      BandCount sum = BandCount::zero();
      unrolled<band_height>([&](int i) {
        if (band * band_height + i < G::limit) sum.add(in_row_[band * band_height + i]);
      });
      total.add(in_band_[band] = sum);
    });
    return total;
  }

  /// Finds the row of each lane's candidate number `rank` in reading order, and returns its rank
  /// within that row. A lane without candidates gets no row.
  [[gnu::noinline, gnu::flatten]] RowCount select_row(Count rank, OneHotPoint<G>& target) const {
    Bits is_in_band[band_count] = {};
    BandCount rank_in_band = BandCount::zero();
    RowCount rows_of_band[band_height] = {};
    for_each_band([&](int band) {
      const Bits here = is_in_band[band] = count_down(rank, in_band_[band], rank_in_band);
      unrolled<band_height>([&](int i) {
        if (band * band_height + i < G::limit)
          rows_of_band[i].merge(in_row_[band * band_height + i], here);
      });
    });
    RowCount rank_in_row = RowCount::zero();
    unrolled<band_height>([&](int i) {
      const Bits here = count_down(rank_in_band, rows_of_band[i], rank_in_row);
      for_each_band([&](int band) {
        if (band * band_height + i < G::limit)
          target.row[band * band_height + i] = here & is_in_band[band];
      });
    });
    return rank_in_row;
  }

  /// Finds the column of each lane's candidate, from the strips around the selected row.
  template <int radius>
  [[gnu::noinline, gnu::flatten]] void select_column(RowCount rank, const Strip<G, radius>& empty,
                                                     const Strip<G, radius>& theirs,
                                                     OneHotPoint<G>& target) {
    if (rows_with_exclusions_ != 0) gather_exclusions(target);
    const Bits on_edge = target.row[0] | target.row[geometry_.rows() - 1];
    EyeScanner scanner(geometry_, [&](int column) {
      const Bits above = theirs(-1, column);
      const Bits below = theirs(1, column);
      return EyeColumn::of({~empty(-1, column), or_and(above, below, on_edge)},
                           {~empty(0, column), theirs(0, column)},
                           {~empty(1, column), or_and(below, above, on_edge)});
    });
    const auto visit = [&](int column, Bits eye) {
      const Bits barred = or_or(eye, excluded_in_row_[column], theirs(0, column));
      target.column[column] = rank.decrement(empty(0, column) & ~barred);
    };
    visit(0, scanner.next());
    rolled(1, geometry_.columns() - 1, [&](int column) { visit(column, scanner.next_inner()); });
    if (geometry_.columns() > 1) visit(geometry_.columns() - 1, scanner.next());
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
  static constexpr int band_height = G::limit <= 9 ? 3 : G::limit <= 16 ? 4 : 5;
  static constexpr int band_count = (G::limit + band_height - 1) / band_height;
  using BandCount = BitSlicedUInt<width_of(band_height* G::limit)>;

  template <class Visit>
  void for_each_band(Visit visit) const {
    unrolled<band_count>([&](int band) {
      if (band * band_height < geometry_.rows()) visit(band);
    });
  }

  /// Takes the count of one part from a rank, and returns the lanes whose rank lay in that part,
  /// for which it sets `rank_in_part`. A rank goes below zero only once, because it then wraps
  /// round to more than is left to subtract.
  template <class Rank, class Part>
  static Bits count_down(Rank& rank, const Part& part, Part& rank_in_part) {
    const Rank before = rank;
    const Bits here = rank.subtract(part);
    rank_in_part.merge(before, here);
    return here;
  }

  template <class Scanner>
  RowCount count_row(Scanner& scanner, CellRow cells) const {
    int column = 0;
    const auto candidate = [&](Bits eye) {
      // Sixteen registers cannot keep the point, so there it is read again.
      const Cell cell = register_count >= 32 ? scanner.last() : cells[column++];
      return logic(eye, cell.filled, cell.theirs,
                   [](auto a, auto b, auto c) { return ~(a | b | c); });
    };
    if constexpr (G::is_fixed) {
      auto next = [&] { return candidate(scanner.next()); };
      return count_set_bits<G::limit>(next);
    } else {
      auto next = [&] { return candidate(scanner.next_inner()); };
      RowCount count = RowCount::zero();
      count.bit[0] = candidate(scanner.next());
      int left = geometry_.columns() - 1;
      for (; left > 4; left -= 4) {
        const auto three = count_set_bits<3>(next);
        count.add(three, next());
      }
      for (; left > 0; --left) count.increment(candidate(scanner.next()));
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
  BandCount in_band_[band_count] = {};

  std::uint32_t rows_with_exclusions_ = 0;
  Bits lanes_with_exclusions_ = none();
  Bits excluded_in_row_[G::limit] = {};  // In the row of each lane's target.
  Bits excluded_[G::limit][G::limit] = {};
};

}  // namespace hoshi::kernels::HOSHI_TARGET
