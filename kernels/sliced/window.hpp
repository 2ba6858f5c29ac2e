// Reads the points around a target that differs from lane to lane.
//
// A lane wants n adjacent rows, and those differ modulo n. So one masked OR over the plane, split
// by the row modulo n, fetches them all. Reflections then bring its own row to the middle, at half
// the cost of rotations, but they leave some lanes upside down. Columns go likewise.
#pragma once

#include "sliced/geometry.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// A value for each of a point's four neighbours.
struct Sides {
  Bits up, down, left, right;

  Bits any_side() const { return up | down | left | right; }
  Bits all_sides() const { return up & down & left & right; }
  Bits several_sides() const {
    return (up & down) | (left & right) | ((up | down) & (left | right));
  }

  friend Sides operator&(const Sides& a, const Sides& b) {
    return {a.up & b.up, a.down & b.down, a.left & b.left, a.right & b.right};
  }
  friend Sides operator|(const Sides& a, const Sides& b) {
    return {a.up | b.up, a.down | b.down, a.left | b.left, a.right | b.right};
  }
};

/// The square of a plane around each lane's target, mirrored in some lanes. Points off the board
/// are zero.
template <int radius>
struct Window {
  Bits cells[2 * radius + 1][2 * radius + 1];
  Bits upside_down;
  Bits right_to_left;

  Bits& operator()(int down, int right) { return cells[radius + down][radius + right]; }
  Bits operator()(int down, int right) const { return cells[radius + down][radius + right]; }
  Sides sides() const { return {(*this)(-1, 0), (*this)(1, 0), (*this)(0, -1), (*this)(0, 1)}; }

  /// Turns sides as they lie in the window into those of the board, or back.
  Sides mirror(Sides sides) const {
    swap_where(sides.up, sides.down, upside_down);
    swap_where(sides.left, sides.right, right_to_left);
    return sides;
  }
};

/// The rows of a plane around each lane's target. Rows off the board are zero.
template <class G, int radius>
struct Strip {
  Bits cells[G::limit][2 * radius + 1];
  Bits upside_down;

  Bits operator()(int down, int column) const { return cells[column][radius + down]; }
};

/// Picks, for each lane, the lines within `radius` of its own. Lines are rows or columns.
template <class G, int radius>
class LineSelector {
 public:
  static constexpr int size = 2 * radius + 1;
  using Lines = Bits[size];

  /// `line` has each lane in at most one of `length` lines.
  LineSelector(const BitSlicedRow<G>& line, int length) : length_(length) {
    Lines by_place = {};
    unrolled<G::limit>([&](int i) {
      if (!exists(i)) return;
      near_[i] = or_or(line[i - 1], line[i], line[i + 1]);
      if (radius == 2) near_[i] = or_or(near_[i], line[i - 2], line[i + 2]);
      by_place[i % size] |= line[i];
    });
    unrolled<stages>([&](int stage) {
      unrolled<size>([&](int place) {
        if ((reflections[stage].places >> place & 1) != 0) reflects_[stage] |= by_place[place];
      });
    });
  }

  /// The lanes whose lines align() leaves in reverse order.
  Bits reversed() const {
    Bits lanes = none();
    unrolled<stages>([&](int stage) { lanes ^= reflects_[stage]; });
    return lanes;
  }

  /// Fetches `read(line)` of the near lines, or its complement, by the line modulo `size`.
  template <bool complement = false, class Read>
  void gather(Read read, Lines& lines) const {
    unrolled<size>([&](int i) {
      lines[i] = exists(i) ? near_[i] & (complement ? ~read(i) : read(i)) : none();
    });
    unrolled<G::limit - size>([&](int later) {
      const int i = size + later;
      if (!exists(i)) return;
      Bits& line = lines[i % size];
      line = complement ? or_unless(line, near_[i], read(i)) : or_and(line, near_[i], read(i));
    });
  }

  /// Puts gathered lines in order, or in reverse order.
  void align(Lines& lines) const {
    unrolled<stages>([&](int stage) {
      unrolled<size>([&](int i) {
        const int image = (reflections[stage].sum + size - i) % size;
        if (i < image) swap_where(lines[i], lines[image], reflects_[stage]);
      });
    });
  }

 private:
  /// It swaps the lines that add up to `sum`, modulo `size`, in the lanes whose own line was
  /// gathered at one of the `places`, which are bits.
  struct Reflection {
    int sum;
    int places;
  };

  static constexpr int stages = radius + 1;
  static constexpr Reflection of_three[] = {{1, 0b001}, {0, 0b100}};
  static constexpr Reflection of_five[] = {{1, 0b10000}, {3, 0b00011}, {0, 0b01001}};
  static constexpr const Reflection* reflections = size == 3 ? of_three : of_five;

  bool exists(int line) const { return G::is_fixed || line < length_; }

  int length_;
  Bits near_[G::limit] = {};    // By line: the lanes whose own is within `radius` of it.
  Bits reflects_[stages] = {};  // By stage: the lanes that it reflects.
};

/// Reads the rows around each lane's own, of a plane or of its complement.
template <bool complement, class G, int radius>
void read_strip(G geometry, const LineSelector<G, radius>& rows, const BitSlicedPlane<G>& plane,
                Strip<G, radius>& strip) {
  strip.upside_down = rows.reversed();
  rolled(0, geometry.columns(), [&](int column) {
    Bits lines[2 * radius + 1];
    rows.template gather<complement>([&](int row) { return plane[row][column]; }, lines);
    rows.align(lines);
    unrolled<2 * radius + 1>([&](int i) { strip.cells[column][i] = lines[i]; });
  });
}

template <class G, int radius>
void read_window(const LineSelector<G, radius>& columns, const Strip<G, radius>& strip,
                 Window<radius>& window) {
  window.upside_down = strip.upside_down;
  window.right_to_left = columns.reversed();
  rolled(0, 2 * radius + 1, [&](int i) {
    Bits lines[2 * radius + 1];
    columns.gather([&](int column) { return strip.cells[column][i]; }, lines);
    columns.align(lines);
    unrolled<2 * radius + 1>([&](int j) { window.cells[i][j] = lines[j]; });
  });
}

/// The 3×3 window of a plane whose strip is not needed, so that only three columns are aligned.
template <class G>
[[gnu::noinline, gnu::flatten]] Window<1> read_window(G geometry, const OneHotPoint<G>& target,
                                                      const BitSlicedPlane<G>& plane) {
  const LineSelector<G, 1> columns(target.column, geometry.columns());
  Strip<G, 1> transposed;
  rolled(0, geometry.rows(), [&](int row) {
    Bits lines[3];
    columns.gather([&](int column) { return plane[row][column]; }, lines);
    unrolled<3>([&](int i) { transposed.cells[row][i] = lines[i]; });
  });

  const LineSelector<G, 1> rows(target.row, geometry.rows());
  Window<1> window;
  window.upside_down = rows.reversed();
  window.right_to_left = columns.reversed();
  unrolled<3>([&](int j) {
    Bits lines[3];
    rows.gather([&](int row) { return transposed.cells[row][j]; }, lines);
    rows.align(lines);
    unrolled<3>([&](int i) { window.cells[i][j] = lines[i]; });
  });
  unrolled<3>([&](int i) { columns.align(window.cells[i]); });
  return window;
}

}  // namespace hoshi::kernels::HOSHI_TARGET
