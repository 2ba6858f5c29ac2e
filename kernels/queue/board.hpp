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

/// Spreads the label that is farthest from 0 over each chain, on the first of two boards. Their
/// other cells are 0.
template <class L>
void spread_labels(Cell (&labels)[2][L::cell_count]) {
  for (Bytes changed = splat(-1); any_set(changed);) {
    unrolled<2>([&](int from) {
      changed = Bytes{};
      rolled(0, L::span / width, [&](int i) {
        const int first = L::origin + width * i;
        const Bytes own = in_register(load(labels[from] + first));
        Bytes if_black = own;
        Bytes if_white = own;
        unrolled<4>([&](int side) {
          const Bytes other = in_register(load(labels[from] + first + L::sides[side]));
          if_black = max(if_black, other);
          if_white = min(if_white, other);
        });
        const Bytes label = own > 0 ? if_black : if_white & (own < 0);
        store(labels[1 - from] + first, label);
        changed |= label ^ own;
      });
    });
  }
}

/// Calls `visit(point)` in reading order for the cells of a mask, of which `mask_at(first)` gives
/// one register.
template <class L, class MaskAt, class Visit>
void for_each_cell(MaskAt mask_at, Visit visit) {
  for (int first = L::origin; first < L::origin + L::span; first += 64) {
    std::uint64_t cells = 0;
    unrolled<64 / width>([&](int i) { cells |= to_bits(mask_at(first + width * i)) << width * i; });
    while (cells != 0) visit(first + take_lowest(cells));
  }
}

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

  /// Puts a start on an empty board. If no labels are left, it gives up.
  UnusedLabels set_up(Shape shape, const Start& start) {
    alignas(64) Cell labels[2][L::cell_count] = {};
    Cell* const colours = labels[1];
    write_colour_bits(shape, start.stones, colours + L::origin);
    if (start.ever_occupied != nullptr) write_colour_bits(shape, *start.ever_occupied, vacated_by);
    L::along_board([&](int first) {
      const Bytes colour = load(colours + first);
      store(labels[0] + first, select(colour == splat(colour_bit(white)), splat(~1), colour));
    });

    // Every chain has a stone with no friend above it or on its left. Each of those gets a label.
    UnusedLabels unused{{first_label, first_label}};
    for (int side = black; side <= white; ++side) {
      const auto is_first = [&](int first) {
        const auto has = [&](int step) {
          return load(colours + first + step) == splat(colour_bit(side));
        };
        return has(0) & ~(has(-1) | has(-L::stride));
      };
      for_each_cell<L>(is_first, [&](std::size_t point) {
        labels[0][point] = static_cast<Cell>(unused.of[side]++ ^ -side);
      });
    }
    if (!unused.are_left()) return unused;
    spread_labels<L>(labels);
    L::along_board([&](int first) {
      const Bytes label = load(labels[0] + first);
      const Bytes if_empty = load(cell + first) | load(vacated_by + (first - L::origin));
      store(cell + first, select(label == 0, if_empty, label));
    });
    return unused;
  }

  /// Calls `visit(point)` for the stones, or for the empty points, in reading order.
  template <class Visit>
  void for_each_stone(Visit visit) const {
    for_each_cell<L>([&](int first) { return as<UnsignedBytes>(load(cell + first)) > wall; },
                     visit);
  }
  template <class Visit>
  void for_each_empty(Visit visit) const {
    for_each_cell<L>([&](int first) { return as<UnsignedBytes>(load(cell + first)) < wall; },
                     visit);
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
  /// Writes a byte for each point from the top left on, and 0 between the rows.
  static void write_colour_bits(Shape shape, const Planes& planes, Cell* to) {
    const auto as_bytes = [](std::uint64_t bits) {
      constexpr std::uint64_t ones = 0x0101010101010101;
      return (((bits & 255) * ones & 0x8040201008040201) + 0x7f * ones) >> 7 & ones;
    };
    for (int row = 0; row < shape.rows; ++row) {
      unrolled<round_up(L::limit, 8) / 8>([&](int i) {
        store(to + row * L::stride + 8 * i, as_bytes(planes.of[black].row[row] >> 8 * i) +
                                                2 * as_bytes(planes.of[white].row[row] >> 8 * i));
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
