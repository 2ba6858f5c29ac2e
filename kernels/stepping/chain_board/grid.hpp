// The geometry of a Bitboard: which bits are on the board, and which are neighbours.
#pragma once

#include <cstdint>

#include "stepping/chain_board/bitboard.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// A number for each neighbour of a point. It is not an array, so that it stays in registers.
struct ByNeighbour {
  long a, b, c, d;
};

/// Point i is in row i / columns. The number of points stands for a pass, or for no point.
template <int words>
class BitGrid {
 public:
  using Points = Bitboard<words>;

  /// A grid takes microseconds to build, so each is built once and kept. With `bottom_up`, row 0 of
  /// the grid is the last row of a Plane.
  static const BitGrid& of(Shape shape, bool bottom_up = false) {
    static const BitGrid* grids[2][max_side][max_side];
    const BitGrid** const slot = &grids[bottom_up ? 1 : 0][shape.rows - 1][shape.columns - 1];
    const BitGrid* known = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
    return known != nullptr ? *known : build(shape, bottom_up, slot);
  }

  long stride() const { return stride_; }
  long points() const { return points_; }
  const Points& all() const { return all_; }

  /// One point, or the bit of the pass.
  Points only(long point) const { return Points::load(patterns_ + sites_[point].stone); }
  /// A point with its sides, and perhaps bits beyond the board.
  Points cross(long point) const { return Points::load(patterns_ + sites_[point].cross); }

  /// Returns the neighbours of a point. A missing one is a number off the board, at most `max_side`
  /// away.
  ByNeighbour neighbours(long point) const {
    return {point - stride_, sites_[point].left, sites_[point].right, point + stride_};
  }

  /// The same number, from 1, for two neighbours in a row, and a different one for every other
  /// pair.
  long pair_of(long point) const { return pairs_[point]; }
  static constexpr int pair_limit = (Points::capacity + max_side) / 2 + 1;

  /// Each point takes the value of the one on that side of it.
  Points from_left(const Points& some) const { return some << 1 & has_left_; }
  Points from_right(const Points& some) const { return some >> 1 & has_right_; }
  Points from_above(const Points& some) const { return some << columns_; }
  Points from_below(const Points& some) const { return some >> columns_; }

  /// The neighbours of some points of the board, and perhaps bits beyond it.
  Points beside(const Points& some) const {
    return from_left(some) | from_right(some) | from_above(some) | from_below(some);
  }

  /// The points of `within` that a path inside it joins to one of `seeds`.
  Points flood(const Points& seeds, const Points& within) const {
    Points reached = seeds & within;
    for (Points more; (more = (beside(reached) & within) - reached).any();) reached |= more;
    return reached;
  }

  long point_of(Vertex vertex) const {
    if (vertex == no_point) return points_;
    return row_of(vertex / vertex_stride) * columns_ + vertex % vertex_stride;
  }
  Vertex vertex_of(long point) const { return vertices_[point]; }

  [[gnu::noinline]] Points pack(const Plane& plane) const {
    if constexpr (words == 2) return pack_in_registers(plane);
    // Two rows at a time join the bits that do not fill a byte yet, and no store is read back.
    std::uint8_t packed[sizeof(Points) + 8] = {};
    const long step = bottom_up_ ? -1 : 1;
    const int columns = columns_;
    const std::uint32_t* row = &plane.row[row_of(0)];
    std::uint64_t pending = 0;
    int first = 0;
    const auto append = [&](std::uint64_t bits, int count) {
      pending |= bits << (first & 7);
      __builtin_memcpy(packed + (first >> 3), &pending, sizeof(pending));
      pending >>= ((first & 7) + count) & ~7;
      first += count;
    };
    long done = 0;
    for (const long rows = rows_; done + 1 < rows; done += 2)
      append(row[done * step] | std::uint64_t{row[(done + 1) * step]} << columns, 2 * columns);
    if (done < rows_) append(row[done * step], columns);
    return Points::load(packed);
  }

  [[gnu::noinline]] void unpack(const Points& some, Plane& plane) const {
    const Points padded[2] = {some, {}};
    plane = {};
    for (int row = 0, first = 0; row < rows_; ++row, first += columns_) {
      std::uint32_t bits;
      __builtin_memcpy(&bits, reinterpret_cast<const char*>(padded) + (first >> 3), sizeof(bits));
      plane.row[row_of(row)] = bits >> (first & 7) & ((1U << columns_) - 1);
    }
  }

 private:
  struct Site {
    std::int16_t left;
    std::int16_t right;
    std::uint16_t stone;  // Where in `patterns_` to load only() and cross().
    std::uint16_t cross;
  };

  // A pattern is stored at each of the eight bit positions of a byte, between runs of zeros, so
  // that one unaligned load puts it on any point. Patterns 0 to 3 are crosses: 1 for a point on the
  // left, plus 2 for one on the right.
  static constexpr int stone_pattern = 4;
  static constexpr int pattern_bytes = sizeof(Points) + 8;

  static long centre_of(int pattern, long bit) { return (8 * pattern + bit + 1) * pattern_bytes; }

  static std::uint16_t offset_of(int pattern, long point) {
    return static_cast<std::uint16_t>(centre_of(pattern, point & 7) - (point >> 3));
  }

  int row_of(int row) const { return bottom_up_ ? rows_ - 1 - row : row; }

  /// Shifts the rows in from the last to the first, two at a time.
  Points pack_in_registers(const Plane& plane) const {
    const long step = bottom_up_ ? 1 : -1;
    long row = row_of(rows_ - 1);
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    if (rows_ % 2 != 0) {
      low = plane.row[row];
      row += step;
    }
    for (int pairs = rows_ / 2; pairs > 0; --pairs, row += 2 * step) {
      high = high << 2 * columns_ | low >> (64 - 2 * columns_);
      low = low << 2 * columns_ | std::uint64_t{plane.row[row]} << columns_ | plane.row[row + step];
    }
    return Points::of(low, high);
  }

  [[gnu::noinline, gnu::cold]] static const BitGrid& build(Shape shape, bool bottom_up,
                                                           const BitGrid** slot) {
    const BitGrid* const built = new BitGrid(shape, bottom_up);
    const BitGrid* known = nullptr;
    if (__atomic_compare_exchange_n(slot, &known, built, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
      return *built;
    }
    delete built;
    return *known;
  }

  [[gnu::cold]] BitGrid(Shape shape, bool bottom_up)
      : stride_(shape.columns),
        columns_(shape.columns),
        rows_(shape.rows),
        points_(stride_ * shape.rows),
        bottom_up_(bottom_up) {
    for (int pattern = 0; pattern <= stone_pattern; ++pattern) {
      for (int bit = 0; bit < 8; ++bit) draw_pattern(pattern, bit);
    }
    for (int point = 0; point < points_; ++point) {
      describe(point % columns_, point / columns_);
      all_ |= only(point);
      has_left_ |= only(point).only_if(sites_[point].left >= 0);
      has_right_ |= only(point).only_if(sites_[point].right >= 0);
    }
    sites_[points_] = {.left = -1, .right = -1, .stone = offset_of(stone_pattern, points_)};
    vertices_[points_] = no_point;
  }

  void draw_pattern(int pattern, int bit) {
    const auto draw = [&](bool wanted, int offset) {
      const long place = 8 * centre_of(pattern, bit) + bit + offset;
      if (wanted) patterns_[place >> 3] |= static_cast<std::uint8_t>(1 << (place & 7));
    };
    draw(true, 0);
    draw((pattern & 1) != 0, -1);
    draw((pattern & 2) != 0, 1);
    draw(pattern != stone_pattern, -columns_);
    draw(pattern != stone_pattern, columns_);
  }

  void describe(int column, int row) {
    const int point = row * columns_ + column;
    const bool has_left = column > 0;
    const bool has_right = column + 1 < columns_;
    sites_[point] = {.left = static_cast<std::int16_t>(has_left ? point - 1 : -1),
                     .right = static_cast<std::int16_t>(has_right ? point + 1 : -1),
                     .stone = offset_of(stone_pattern, point),
                     .cross = offset_of((has_left ? 1 : 0) + (has_right ? 2 : 0), point)};
    pairs_[point] = static_cast<std::uint16_t>(1 + row * ((columns_ + 1) / 2) + column / 2);
    vertices_[point] = static_cast<Vertex>(row_of(row) * vertex_stride + column);
  }

  Points all_{};
  Points has_left_{};
  Points has_right_{};
  long stride_;  // The columns again, as wide as an address.
  int columns_;
  int rows_;
  long points_;
  bool bottom_up_;
  Site sites_[Points::capacity]{};
  std::uint16_t pairs_[Points::capacity]{};
  Vertex vertices_[Points::capacity]{};
  std::uint8_t patterns_[(8 * (stone_pattern + 1) + 2) * pattern_bytes]{};
};

}  // namespace hoshi::kernels::HOSHI_TARGET
