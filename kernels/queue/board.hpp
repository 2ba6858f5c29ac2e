// One game's board, with the label of its chain on each stone. A merge or a capture is then a
// comparison along the board, which is a few registers long.
#pragma once

#include "hoshi_kernels/kernels.hpp"
#include "queue/lanes.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue {

/// Where the points lie in an array of cells, for boards of at most `side` rows and columns. The
/// other cells are walls, for at least two rows above and below.
template <int side>
struct Layout {
  static constexpr int limit = side;
  static constexpr int stride = side + 1;
  static constexpr int origin = 64;                             ///< The top left point.
  static constexpr int span = round_up(side * stride - 1, 64);  ///< From there on, with all points.
  static constexpr int cell_count = origin + span + 64;
  static constexpr int sides[] = {-stride, -1, 1, stride};

  static constexpr bool fits(Shape shape) { return shape.columns <= side && shape.rows <= side; }
  static constexpr int point_at(int row, int column) { return origin + row * stride + column; }
  static constexpr int point_of(Vertex vertex) {
    return point_at(vertex / vertex_stride, vertex % vertex_stride);
  }
  static constexpr Vertex vertex_of(int point) {
    return static_cast<Vertex>((point - origin) / stride * vertex_stride +
                               (point - origin) % stride);
  }

  /// Calls `visit(point)` for the points of a plane, in reading order.
  template <class Visit>
  static void for_each_point(Shape shape, const Plane& plane, Visit visit) {
    for (int row = 0; row < shape.rows; ++row)
      for (std::uint64_t rest = plane.row[row]; rest != 0;) visit(point_at(row, take_lowest(rest)));
  }

  /// Calls `visit(first)` with the first cell of each register along the board.
  template <class Visit>
  [[gnu::always_inline]] static void along_board(Visit visit) {
    unrolled<round_up(side * stride - 1, width) / width>([&](int i) { visit(origin + width * i); });
  }
};

/// A cell is one of these:
///   0 to 3       an empty point, with a colour bit for each colour that has stood on it;
///   4 or 5       an empty point that the policy has marked, where any colour may have stood;
///   `wall`       no point of the board;
///   above that   the label of a black chain;
///   negative     the label of a white chain, which is the complement of a black label.
using Cell = std::int8_t;
inline constexpr Cell marked = 4;
inline constexpr Cell wall = 6;
inline constexpr Cell first_label = 7;
inline constexpr Cell last_label = 126;

/// 1 for Black and 2 for White.
constexpr int colour_bit(int side) { return side + 1; }
constexpr int colour_bit_of(Cell label) { return label < 0 ? 2 : 1; }

/// A cell as an index into a table of 256 chains.
constexpr std::uint8_t index_of(Cell cell) { return static_cast<std::uint8_t>(cell); }

/// Whether cells hold stones of a player, or of its opponent. `is_white` is a mask.
inline Bytes is_own(Bytes cells, Bytes is_white) { return (cells ^ is_white) > wall; }
inline Bytes is_enemy(Bytes cells, Bytes is_white) { return splat(~wall) > (cells ^ is_white); }

/// For each colour, the lowest label that no chain has, as Black would write it.
struct UnusedLabels {
  int of[2];

  bool are_left() const { return of[black] <= last_label && of[white] <= last_label; }
};

template <class L>
struct alignas(64) LabelBoard {
  Cell cell[L::cell_count];
  /// The colour bits of the stones that have left each point, from `L::origin` on.
  Cell vacated_by[L::span];

  /// Makes it an empty board.
  void clear(Shape shape) {
    __builtin_memset(cell, wall, sizeof cell);
    __builtin_memset(vacated_by, 0, sizeof vacated_by);
    for (int row = 0; row < shape.rows; ++row)
      __builtin_memset(cell + L::point_at(row, 0), 0, shape.columns);
  }

  /// Puts a start on an empty board. It gives up as soon as no labels are left.
  UnusedLabels set_up(Shape shape, const Start& start) {
    constexpr Cell unlabelled[] = {last_label + 1, ~(last_label + 1)};
    for (int side = black; side <= white && start.ever_occupied != nullptr; ++side) {
      L::for_each_point(shape, start.ever_occupied->of[side],
                        [&](int point) { vacate(point, colour_bit(side)); });
    }
    UnusedLabels unused{{first_label, first_label}};
    for (int side = black; side <= white; ++side) {
      const Plane& stones = start.stones.of[side];
      L::for_each_point(shape, stones, [&](int point) { cell[point] = unlabelled[side]; });
      L::for_each_point(shape, stones, [&](int point) {
        if (cell[point] == unlabelled[side] && unused.are_left())
          flood(point, static_cast<Cell>(unused.of[side]++ ^ -side));
      });
    }
    return unused;
  }

  /// Gives a chain another label.
  [[gnu::always_inline]] void relabel(Cell from, Cell to) {
    const Bytes old_label = splat(from);
    const Bytes new_label = splat(to);
    L::along_board([&](int first) {
      const Bytes cells = in_register(load(cell + first));
      store(cell + first, cells == old_label ? new_label : cells);
    });
  }

  /// Empties the point of a captured stone.
  void vacate(std::size_t point, int colour_bit) {
    cell[point] = vacated_by[point - L::origin] |= static_cast<Cell>(colour_bit);
  }

  /// Gives the chains the lowest labels, and calls `moved(from, to)` once for each.
  template <class Moved>
  UnusedLabels renumber(Moved moved) {
    Cell renamed[256] = {0, 1, 2, 3, 4, 5, wall};
    UnusedLabels unused{{first_label, first_label}};
    for (int point = L::origin; point < L::origin + L::span; ++point) {
      const Cell old = cell[point];
      if (old != 0 && renamed[index_of(old)] == 0) {
        const int side = old < 0 ? white : black;
        moved(old, renamed[index_of(old)] = static_cast<Cell>(unused.of[side]++ ^ -side));
      }
      cell[point] = renamed[index_of(old)];
    }
    return unused;
  }

  /// A bit for each of 64 cells, from `test(cells)`, which gives the bits of one register.
  template <class Test>
  [[gnu::always_inline]] std::uint64_t bits_from(int first, Test test) const {
    std::uint64_t bits = 0;
    unrolled<64 / width>(
        [&](int i) { bits |= test(in_register(load(cell + first + width * i))) << width * i; });
    return bits;
  }

  /// Writes the first `L::limit` rows of each plane.
  void read_stones(Planes& stones) const {
    constexpr int words = L::span / 64;
    unrolled<2>([&](int side) {
      std::uint64_t bits[words + 1] = {};
      unrolled<words>([&](int i) {
        bits[i] = bits_from(L::origin + 64 * i, [&](Bytes cells) {
          return side == black ? greater_bits(cells, splat(wall)) : greater_bits(Bytes{}, cells);
        });
      });
      unrolled<L::limit>([&](int row) {
        const int word = row * L::stride / 64;
        const int shift = row * L::stride % 64;
        std::uint64_t in_row = bits[word] >> shift;
        if (shift + L::limit > 64) in_row |= bits[word + 1] << (64 - shift);
        stones.of[side].row[row] = in_row & ((1U << L::limit) - 1);
      });
    });
  }

 private:
  /// Labels the stones that are joined to one, and have the same cell.
  void flood(int seed, Cell label) {
    const Cell old = cell[seed];
    int stones[L::limit * L::limit + 1];
    int count = 0;
    cell[stones[count++] = seed] = label;
    for (int i = 0; i < count; ++i) {
      unrolled<4>([&](int side) {
        const int point = stones[count] = stones[i] + L::sides[side];
        const int joins = opaque(-int{cell[point] == old});
        cell[point] ^= static_cast<Cell>((old ^ label) & joins);
        count -= joins;
      });
    }
  }
};

/// Hands out the labels of new chains, in every lane. A label that a merge has freed is used again.
class LabelSupply {
 public:
  void start(unsigned lane, UnusedLabels unused) {
    for (int side = black; side <= white; ++side) {
      unused_[side][lane] = static_cast<Cell>(unused.of[side]);
      freed_[side][lane] = 0;
    }
  }

  /// The label that a new chain of the mover would get.
  Bytes next(Bytes is_white) const {
    const Bytes freed = select(is_white, freed_[white].all, freed_[black].all);
    return select(freed == 0, select(is_white, ~unused_[white].all, unused_[black].all), freed);
  }

  /// Takes note of the lanes that have `used` next(), and of those that `free` a `label` instead.
  void update(Bytes is_white, Bytes used, Bytes free, Bytes label) {
    unrolled<2>([&](int side) {
      const Bytes moves = side == white ? is_white : ~is_white;
      Bytes& freed = freed_[side].all;
      unused_[side].all -= moves & used & (freed == 0);
      freed = select(moves & (used | free), label & free, freed);
    });
  }

  /// The lanes whose boards must be renumbered before the next round.
  Bytes exhausted() const { return max(unused_[black].all, unused_[white].all) > last_label; }

 private:
  LaneBytes unused_[2] = {};
  LaneBytes freed_[2] = {};  // Or 0.
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue
