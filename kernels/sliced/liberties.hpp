// Finds the stones that would have no liberty if each lane played on its target point.
//
// No chains are stored. Every stone that is not next to an empty point starts as `no_liberty`, and
// sweeps flood-fill "has a liberty" through each chain. The set only shrinks, so a stone that has
// left it is safe at once; one that is still in it is captured only once the fill has converged.
// Convergence is judged for each band of rows, so a slow fill elsewhere does not delay a move.
#pragma once

#include "sliced/boards.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <class G>
class LibertySearch {
 public:
  explicit LibertySearch(G geometry) : geometry_(geometry) {}

  const BitSlicedPlane<G>& no_liberty() const { return no_liberty_; }

  /// Sweeps down and up once. The lanes in `resumed` continue the fill of the last call. Returns
  /// the lanes whose fill has converged on every chain at or beside the target.
  Bits search(const Boards<G>& boards, const OneHotPoint<G>& target, Bits resumed) {
    sweep_down(boards, target, ~resumed);
    sweep_up(boards.theirs());
    return ~find_relevant_bands(target);
  }

  /// The lanes in which those chains may reach the row. Elsewhere no_liberty() proves nothing.
  /// The border above the board counts as its top row.
  Bits is_relevant(int row) const {
    return bands_[(geometry_.rows() - 1 - (row < 0 ? 0 : row)) / band_height].relevant;
  }

 private:
  // Strips are as high as their working values fit into the registers.
  static constexpr int band_height = register_count >= 32 && G::is_fixed ? 5 : 3;

  /// A strip of the second sweep. They are numbered from the bottom.
  struct Band {
    Bits unconverged;
    Bits joins_previous;  // A chain without a liberty may cross into the band below.
    Bits relevant;
  };

  /// Propagates liberties through a strip of rows, a column at a time: down and to the right for
  /// `direction` 1, up and to the left for -1, and both ways within the column.
  ///
  /// They propagate between two points unless exactly one is `theirs`. That treats the new stone as
  /// the mover's, and does no harm next to an empty point, where stones have a liberty anyway.
  template <int height, int direction>
  class Sweep {
   public:
    Sweep(BitSlicedPlane<G>& no_liberty, const BitSlicedPlane<G>& theirs, int first_row)
        : no_liberty_(no_liberty), theirs_(theirs), first_row_(first_row) {}

    int row(int i) const { return first_row_ + direction * i; }

    /// Takes the column's `stones` that may lack a liberty, and stores those that still may.
    void advance(int column, bool is_first, Bits* stones) {
      Bits color_boundary[height];  // Between a point and the one before it in its column.
      Bits pending[height];         // The point behind has no liberty yet, and is in this chain.
      Bits before = theirs_[row(-1)][column];
      unrolled<height>([&](int i) {
        const Bits here = load_once(theirs_[row(i)][column]);
        color_boundary[i] = here ^ before;
        if (!is_first) {
          const Bits boundary_behind = here ^ theirs_behind_[i];
          stones[i] = and_or(stones[i], behind_[i], boundary_behind);
          pending[i] = behind_[i] & ~boundary_behind;
        }
        before = theirs_behind_[i] = here;
      });
      const Bits last_strip = no_liberty_[row(-1)][column];
      stones[0] = and_or(stones[0], color_boundary[0], last_strip);
      const Bits last_strip_pending = last_strip & ~color_boundary[0];

      // Inwards and then outwards, which makes the shortest chain of dependent instructions.
      const auto pass = [&](int from, int to) {
        stones[to] = and_or(stones[to], stones[from], color_boundary[from < to ? to : from]);
      };
      constexpr int middle = height / 2;
      unrolled<middle>([&](int i) { pass(i, i + 1); });
      unrolled<height - 1 - middle>([&](int i) { pass(height - 1 - i, height - 2 - i); });
      unrolled<middle>([&](int i) { pass(middle - i, middle - i - 1); });
      unrolled<height - 1 - middle>([&](int i) { pass(middle + i, middle + i + 1); });

      joins_last_strip_ |= last_strip_pending;
      missed_last_strip_ = or_unless(missed_last_strip_, last_strip_pending, stones[0]);
      unrolled<height>([&](int i) {
        if (!is_first) missed_behind_ = or_unless(missed_behind_, pending[i], stones[i]);
        no_liberty_[row(i)][column] = behind_[i] = stones[i];
      });
    }

    /// The lanes where a point gained a liberty after its neighbour in the previous column, or in
    /// the previous strip, had been stored without one. The border counts as such a neighbour.
    Bits missed_behind() const { return missed_behind_; }
    Bits missed_last_strip() const { return missed_last_strip_; }
    Bits joins_last_strip() const { return joins_last_strip_; }

   private:
    BitSlicedPlane<G>& no_liberty_;
    const BitSlicedPlane<G>& theirs_;
    int first_row_;
    Bits behind_[height] = {};
    Bits theirs_behind_[height] = {};
    Bits missed_behind_ = none();
    Bits missed_last_strip_ = none();
    Bits joins_last_strip_ = none();
  };

  /// The first sweep also finds the points with no empty neighbour, a column ahead of the sweep.
  /// Empty points among those count as `no_liberty`, which does no harm.
  [[gnu::noinline, gnu::flatten]] void sweep_down(const Boards<G>& boards,
                                                  const OneHotPoint<G>& target, Bits fresh) {
    geometry_.template for_each_strip<band_height>([&]<int height>(Constant<height>, int top) {
      Sweep<height, 1> sweep(no_liberty_, boards.theirs(), top);
      const Bits* const target_rows = &target.row[top - 1];
      Bits left[height];
      Bits enclosed[height];  // No empty neighbour, except perhaps on the right.
      Bits stone[height + 2];
      const auto read = [&](int column) {
        const Bits in_column = load_once(target.column[column]);
        unrolled<height + 2>([&](int i) {
          stone[i] = or_and(boards.filled()[top - 1 + i][column], in_column, target_rows[i]);
        });
      };
      const auto enclose = [&](Bits* points) {
        unrolled<height>([&](int i) {
          points[i] = and_and(left[i], stone[i], stone[i + 2]);
          left[i] = stone[i + 1];
        });
      };
      const auto advance = [&](int column, bool is_first, Bits* points) {
        unrolled<height>(
            [&](int i) { points[i] = and_or(points[i], fresh, no_liberty_[top + i][column]); });
        sweep.advance(column, is_first, points);
      };

      unrolled<height>([&](int i) { left[i] = all(); });
      read(0);
      enclose(enclosed);
      const auto visit = [&](int column, bool is_first) {
        read(column);
        Bits points[height];
        unrolled<height>([&](int i) { points[i] = enclosed[i] & stone[i + 1]; });
        enclose(enclosed);
        advance(column - 1, is_first, points);
      };
      if (geometry_.columns() > 1) visit(1, true);
      rolled(2, geometry_.columns(), [&](int column) { visit(column, false); });
      advance(geometry_.columns() - 1, geometry_.columns() == 1, enclosed);
    });
  }

  [[gnu::noinline, gnu::flatten]] void sweep_up(const BitSlicedPlane<G>& theirs) {
    Band* band = bands_;
    Bits past_border = none();  // A mask, as g++ spills the whole strip around a branch.
    geometry_.template for_each_strip<band_height>([&]<int height>(Constant<height>, int offset) {
      Sweep<height, -1> sweep(no_liberty_, theirs, geometry_.rows() - 1 - offset);
      const auto advance = [&](int step, bool is_first) {
        const int column = geometry_.columns() - 1 - step;
        Bits stones[height];
        unrolled<height>([&](int i) { stones[i] = no_liberty_[sweep.row(i)][column]; });
        sweep.advance(column, is_first, stones);
      };
      advance(0, true);
      rolled(1, geometry_.columns(), [&](int step) { advance(step, false); });
      band->unconverged =
          sweep.missed_behind() | (sweep.missed_last_strip() & load_once(past_border));
      band->joins_previous = sweep.joins_last_strip();
      ++band;
      past_border = all();
    });
  }

  /// Marks the bands at and beside the target, and those joined to them. Returns the lanes where
  /// one of them has not converged.
  [[gnu::noinline, gnu::flatten]] Bits find_relevant_bands(const OneHotPoint<G>& target) {
    const int count = (geometry_.rows() + band_height - 1) / band_height;
    Bits relevant = none();
    for (int i = 0; i < count; ++i) {
      const int below = geometry_.rows() - i * band_height;
      relevant &= bands_[i].joins_previous;
      unrolled<band_height + 2>([&](int up) {
        if (below >= up) relevant |= target.row[below - up];
      });
      bands_[i].relevant = relevant;
    }
    Bits unconverged = none();
    for (int i = count - 1; i >= 0; --i) {
      relevant = bands_[i].relevant |= relevant;
      unconverged |= relevant & bands_[i].unconverged;
      relevant &= bands_[i].joins_previous;
    }
    return unconverged;
  }

  G geometry_;
  Band bands_[(G::limit + band_height - 1) / band_height] = {};
  BitSlicedPlane<G> no_liberty_{all()};  // Always set on the border.
};

}  // namespace hoshi::kernels::HOSHI_TARGET
