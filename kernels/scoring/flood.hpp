// Flood fill for scoring. Here a register holds one row of each of several boards, 32 bits apiece.
// A row has at most 25 columns, so shifts and carries stop in the gap before the next board.
#pragma once

#include "hoshi_kernels/kernels.hpp"
#include "simd/lanes.hpp"
#include "simd/logic.hpp"
#include "simd/u32_lanes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

inline constexpr int boards_per_register = u32_lanes::count;

/// Calls `visit(first, size)` for runs of boards that fill a register, and for the rest.
template <class Visit>
void for_each_batch(std::size_t count, Visit visit) {
  for (std::size_t first = 0; first < count; first += boards_per_register) {
    const std::size_t left = count - first;
    visit(first, left < boards_per_register ? static_cast<int>(left) : boards_per_register);
  }
}

/// One plane of each of several boards, with an empty row above and below.
class PlaneBatch {
 public:
  explicit PlaneBatch(Shape shape) : row_count_(shape.rows) {
    for (int row = -1; row <= row_count_; ++row) (*this)[row] = none();
  }

  /// Leaves the rows of the board to be written.
  explicit PlaneBatch(int rows) : row_count_(rows) { (*this)[-1] = (*this)[rows] = none(); }

  PlaneBatch(const PlaneBatch& other) { *this = other; }
  PlaneBatch& operator=(const PlaneBatch& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    row_count_ = other.row_count_;
    for (int row = -1; row <= row_count_; ++row) (*this)[row] = other[row];
    return *this;
  }

  int rows() const { return row_count_; }
  Bits& operator[](int row) { return rows_[row + 1]; }
  const Bits& operator[](int row) const { return rows_[row + 1]; }

  /// Takes one colour of `count` boards. The other boards become empty.
  void load(int count, const Planes* boards, int side) {
    load([&](int board) { return board < count ? &boards[board].of[side] : nullptr; });
  }

  /// Takes each board from where `plane_of(board)` points; null stands for an empty one.
  template <class PlaneOf>
  [[gnu::noinline, gnu::flatten]] void load(PlaneOf plane_of) {
    for_each_square(row_count_, [&](int top) {
      Bits square[boards_per_register];
      unrolled<boards_per_register>([&](int board) {
        square[board] = none();
        if (const Plane* const plane = plane_of(board))
          __builtin_memcpy(&square[board], plane->row + top, sizeof(Bits));
      });
      u32_lanes::transpose(square);
      unrolled<boards_per_register>([&](int i) { (*this)[top + i] = square[i]; });
    });
  }

  /// Writes each of the first `count` boards to where `plane_of(board)` points: at least the
  /// first `rows` rows, with zeros below the board.
  template <class PlaneOf>
  [[gnu::noinline, gnu::flatten]] void store(int count, int rows, PlaneOf plane_of) const {
    for_each_square(rows, [&](int top) {
      Bits square[boards_per_register];
      unrolled<boards_per_register>(
          [&](int i) { square[i] = top + i < row_count_ ? (*this)[top + i] : none(); });
      if (top < row_count_) u32_lanes::transpose(square);
      unrolled<boards_per_register>([&](int board) {
        if (board < count)
          __builtin_memcpy(plane_of(board)->row + top, &square[board], sizeof(Bits));
      });
    });
  }

  /// Writes one board.
  void get(int board, Plane& plane) const {
    plane = {};
    for (int row = 0; row < row_count_; ++row)
      plane.row[row] = element<std::uint32_t>((*this)[row], board);
  }

  /// The number of points of each board. Bytes are summed over the rows: 25 × 8 fits one.
  Bits sizes() const {
    Bits bytes = none();
    for (int row = 0; row < row_count_; ++row) {
      const Bits bits = (*this)[row];
      const Bits pairs = bits - (bits >> 1 & repeat(0x5555555555555555));
      const Bits fours =
          (pairs & repeat(0x3333333333333333)) + (pairs >> 2 & repeat(0x3333333333333333));
      bytes += (fours + (fours >> 4)) & repeat(0x0f0f0f0f0f0f0f0f);
    }
    const Bits halves =
        (bytes & repeat(0x00ff00ff00ff00ff)) + (bytes >> 8 & repeat(0x00ff00ff00ff00ff));
    return (halves + (halves >> 16)) & repeat(0x0000ffff0000ffff);
  }

  /// The points of a row that are beside a point of the plane, and perhaps some off the board.
  Bits adjacent(int row) const {
    return (*this)[row - 1] | (*this)[row + 1] | (*this)[row] << 1 | (*this)[row] >> 1;
  }

 private:
  /// Calls `visit(top)` for runs of as many rows as there are boards. They cover the first `rows`,
  /// and overlap rather than run past the end of a Plane.
  template <class Visit>
  static void for_each_square(int rows, Visit visit) {
    constexpr int last = max_side - boards_per_register;
    for (int top = 0; top < rows; top += boards_per_register) visit(top < last ? top : last);
  }

  int row_count_;
  Bits rows_[max_side + 2];
};

/// Every point of a row, for each board.
inline Bits full_row(Shape shape) { return repeat(((1ULL << shape.columns) - 1) * 0x100000001); }

enum class Connectivity : std::uint8_t { four, eight };

/// Adds to each plane of `reached` every point of `through` that is joined to it by such points.
/// A row must wait for the one before it, so several planes take little longer than one.
template <int count, Connectivity connectivity = Connectivity::four>
void flood_each(PlaneBatch* reached, const PlaneBatch& through) {
  const auto sweep = [&](int first, int direction) {
    Bits grown = none();
    Bits behind[count] = {};
    for (int row = first, left = through.rows(); left > 0; row += direction, --left) {
      const Bits open = through[row];
      unrolled<count>([&](int i) {
        const Bits here = reached[i][row];
        const Bits ahead = reached[i][row + direction];
        const Bits across = connectivity == Connectivity::four ? here : here | ahead | behind[i];
        const Bits seeds = and_or(open, behind[i], ahead | across << 1 | across >> 1);
        // Adding a seed to a run of ones carries it to the end of the run.
        reached[i][row] = behind[i] = (here | seeds) | (open & ~(open + seeds));
        grown |= behind[i] ^ here;
      });
    }
    return grown;
  };
  sweep(0, 1);
  while (any(sweep(through.rows() - 1, -1)) && any(sweep(0, 1))) continue;
}

template <Connectivity connectivity = Connectivity::four>
void flood(PlaneBatch& reached, const PlaneBatch& through) {
  flood_each<1, connectivity>(&reached, through);
}

}  // namespace hoshi::kernels::HOSHI_TARGET
