// Reads a bit-sliced plane at a point that differs from lane to lane.
//
// A lane wants at most three adjacent rows, and those differ modulo 3. So one masked OR over the
// plane, split by the row modulo 3, fetches all three, and the same goes for the columns.
#pragma once

#include "generic/geometry.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Calls `visit(column, value)` with the OR of `read(row, column) & wanted[row]` over the rows
/// that are `residue` modulo 3.
template <class G, class Read, class Visit>
void gather_rows(G geometry, int residue, const BitSlicedRow<G>& wanted, Read read, Visit visit) {
  constexpr int most = (G::limit + 2) / 3;
  const auto exists = [&](int row) { return row < G::limit && row < geometry.rows(); };
  Bits mask[most];  // Copies, which can stay in registers.
  unrolled<most>(
      [&](int i) { mask[i] = exists(residue + 3 * i) ? wanted[residue + 3 * i] : none(); });
  for (int column = 0; column < geometry.columns(); ++column) {
    Bits value = none();
    unrolled<most>([&](int i) {
      if (exists(residue + 3 * i)) value |= read(residue + 3 * i, column) & mask[i];
    });
    visit(column, value);
  }
}

/// A value for a point and for its four sides. Sides off the board read as zero.
struct Cross {
  Bits centre, up, down, left, right;

  Bits any_side() const { return up | down | left | right; }
  Bits several_sides() const {
    return (up & down) | (left & right) | ((up | down) & (left | right));
  }
};

/// Reads planes around each lane's target point.
template <class G>
class Neighborhood {
 public:
  explicit Neighborhood(G geometry) : geometry_(geometry) {}

  [[gnu::flatten]] void center_on(const OneHotPoint<G>& target) {
    rows_.center_on(target.row, geometry_.rows());
    columns_.center_on(target.column, geometry_.columns());
  }

  template <class Read>
  [[gnu::noinline, gnu::flatten]] Cross read(Read value_at) const {
    Bits window[3][3];  // By row and column modulo 3.
    unrolled<3>([&](int residue) {
      // Three accumulators take turns, so that the loop need not know the column modulo 3.
      Bits turn[3] = {none(), none(), none()};
      gather_rows(geometry_, residue, rows_.near, value_at, [&](int column, Bits value) {
        const Bits updated = turn[0] | (value & columns_.near[column]);
        turn[0] = turn[1];
        turn[1] = turn[2];
        turn[2] = updated;
      });
      unrolled<3>([&](int i) { window[residue][(geometry_.columns() + i) % 3] = turn[i]; });
    });

    const auto at = [&](int down, int right) {
      return rows_.pick(down, [&](int row) {
        return columns_.pick(right, [&](int column) { return window[row][column]; });
      });
    };
    return {at(0, 0), at(-1, 0), at(1, 0), at(0, -1), at(0, 1)};
  }

 private:
  struct Axis {
    BitSlicedRow<G> near;  // The lanes whose target is at most one line away.
    Bits residue[3];       // The lanes by their target's line modulo 3.

    void center_on(const BitSlicedRow<G>& target, int length) {
      for (Bits& lanes : residue) lanes = none();
      unrolled<G::limit>([&](int i) {
        if (i >= length) return;
        near[i] = target[i - 1] | target[i] | target[i + 1];
        residue[i % 3] |= target[i];
      });
    }

    /// For each lane, `value(line modulo 3)` of the line `offset` from its target.
    template <class Value>
    Bits pick(int offset, Value value) const {
      Bits picked = none();
      unrolled<3>([&](int i) { picked |= residue[i] & value((i + offset + 3) % 3); });
      return picked;
    }
  };

  G geometry_;
  Axis rows_;
  Axis columns_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
