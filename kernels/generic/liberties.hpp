// Which stones would be left without a liberty if each lane played on its spot.
//
// No chains are kept. Every stone that is not beside an empty point is taken to be airless, and
// sweeps carry air along the chains. The set only shrinks, so a stone that has left it is safe for
// certain; one that is still in it is dead only once air has nowhere left to go.
#pragma once

#include "generic/boards.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <class G>
class LibertySearch {
 public:
  explicit LibertySearch(G geometry) : geometry_(geometry) {}

  const BitSlicedPlane<G>& airless() const { return airless_; }

  /// Sweeps to and fro once. The lanes in `resumed` go on from where the last call left them.
  /// Returns the lanes whose search is complete.
  Bits search(const Boards<G>& boards, const OneHotPoint<G>& spot, Bits resumed) {
    sweep_down(boards, spot, ~resumed);
    return ~sweep_up(boards.theirs());
  }

 private:
  /// Carries air through a strip of rows, a column at a time: down and to the right for
  /// `direction` 1, up and to the left for -1, and both ways within the column.
  ///
  /// Air passes between two points unless just one of them is theirs. That is true of the new
  /// stone, which is not; and it does no harm beside an empty point, where stones have air anyway.
  template <int height, int direction>
  class Front {
   public:
    Front(BitSlicedPlane<G>& airless, const BitSlicedPlane<G>& theirs, int first_row)
        : airless_(airless), theirs_(theirs), first_row_(first_row) {}

    int row(int i) const { return first_row_ + direction * i; }

    /// Takes the column's `stones` that may be airless, and stores those that still are.
    void advance(int column, bool is_first, Bits* stones) {
      Bits wall[height];     // Between a point and the one before it in its column.
      Bits wanting[height];  // The point behind is airless, and joined to this one.
      Bits before = theirs_[row(-1)][column];
      unrolled<height>([&](int i) {
        const Bits here = load_once(theirs_[row(i)][column]);
        wall[i] = here ^ before;
        if (!is_first) {
          const Bits wall_behind = here ^ theirs_behind_[i];
          stones[i] = and_or(stones[i], behind_[i], wall_behind);
          wanting[i] = behind_[i] & ~wall_behind;
        }
        before = theirs_behind_[i] = here;
      });
      const Bits last_strip = airless_[row(-1)][column];
      stones[0] = and_or(stones[0], wall[0], last_strip);
      const Bits last_strip_wanting = last_strip & ~wall[0];

      // Inwards and then outwards, which makes the shortest chain of dependent instructions.
      const auto pass = [&](int from, int to) {
        stones[to] = and_or(stones[to], stones[from], wall[from < to ? to : from]);
      };
      constexpr int middle = height / 2;
      unrolled<middle>([&](int i) { pass(i, i + 1); });
      unrolled<height - 1 - middle>([&](int i) { pass(height - 1 - i, height - 2 - i); });
      unrolled<middle>([&](int i) { pass(middle - i, middle - i - 1); });
      unrolled<height - 1 - middle>([&](int i) { pass(middle + i, middle + i + 1); });

      missed_last_strip_ = or_unless(missed_last_strip_, last_strip_wanting, stones[0]);
      unrolled<height>([&](int i) {
        if (!is_first) missed_behind_ = or_unless(missed_behind_, wanting[i], stones[i]);
        airless_[row(i)][column] = behind_[i] = stones[i];
      });
    }

    /// The lanes where air came to a point too late for its neighbour on the side, or in the last
    /// strip. The border counts as such a neighbour.
    Bits missed_behind() const { return missed_behind_; }
    Bits missed_last_strip() const { return missed_last_strip_; }

   private:
    BitSlicedPlane<G>& airless_;
    const BitSlicedPlane<G>& theirs_;
    int first_row_;
    Bits behind_[height] = {};
    Bits theirs_behind_[height] = {};
    Bits missed_behind_ = none();
    Bits missed_last_strip_ = none();
  };

  /// Also finds the points that are beside no empty one, a column ahead of the sweep. Empty points
  /// among those count as airless, which does no harm.
  [[gnu::noinline, gnu::flatten]] void sweep_down(const Boards<G>& boards,
                                                  const OneHotPoint<G>& spot, Bits fresh) {
    geometry_.for_each_strip([&]<int height>(Constant<height>, int top) {
      Front<height, 1> front(airless_, boards.theirs(), top);
      const Bits* const spot_rows = &spot.row[top - 1];
      Bits left[height];
      Bits enclosed[height];  // But perhaps on the right.
      Bits stone[height + 2];
      const auto read = [&](int column) {
        const Bits in_column = load_once(spot.column[column]);
        unrolled<height + 2>([&](int i) {
          stone[i] = or_and(boards.filled()[top - 1 + i][column], in_column, spot_rows[i]);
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
            [&](int i) { points[i] = and_or(points[i], fresh, airless_[top + i][column]); });
        front.advance(column, is_first, points);
      };

      unrolled<height>([&](int i) { left[i] = all(); });
      read(0);
      enclose(enclosed);
      geometry_.template for_each_column<1>([&](int column) {
        read(column);
        Bits points[height];
        unrolled<height>([&](int i) { points[i] = enclosed[i] & stone[i + 1]; });
        enclose(enclosed);
        advance(column - 1, column == 1, points);
      });
      advance(geometry_.columns() - 1, geometry_.columns() == 1, enclosed);
    });
  }

  /// Returns the lanes where air could go further.
  [[gnu::noinline, gnu::flatten]] Bits sweep_up(const BitSlicedPlane<G>& theirs) {
    Bits missed = none();
    Bits past_border = none();  // A mask, as g++ spills the whole strip around a branch.
    geometry_.for_each_strip([&]<int height>(Constant<height>, int offset) {
      Front<height, -1> front(airless_, theirs, geometry_.rows() - 1 - offset);
      geometry_.for_each_column([&](int step) {
        const int column = geometry_.columns() - 1 - step;
        Bits stones[height];
        unrolled<height>([&](int i) { stones[i] = airless_[front.row(i)][column]; });
        front.advance(column, step == 0, stones);
      });
      missed |= front.missed_behind() | (front.missed_last_strip() & load_once(past_border));
      past_border = all();
    });
    return missed;
  }

  G geometry_;
  BitSlicedPlane<G> airless_{all()};  // The border stays airless, so nothing comes in from it.
};

}  // namespace hoshi::kernels::HOSHI_TARGET
