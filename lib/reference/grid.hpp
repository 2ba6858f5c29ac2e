// The board of the reference, which is written to be checked by eye and shares no logic with the
// fast board or the kernels.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>

#include "hoshi/color.hpp"
#include "hoshi/point.hpp"
#include "hoshi/point_set.hpp"

namespace hoshi::reference {

enum class Cell : std::uint8_t { empty, black, white, outside };

constexpr Cell stone(Color color) { return color == Color::black ? Cell::black : Cell::white; }

/// The four points beside a point, on the board or not.
constexpr std::array<Point, 4> beside(Point point) {
  const int x = point.column();
  const int y = point.row();
  return {{{x, y - 1}, {x - 1, y}, {x + 1, y}, {x, y + 1}}};
}

/// A board as one array of cells in reading order, with a border of `outside` all round. Nothing
/// is kept about chains: every question is answered by a search.
class Grid {
 public:
  static constexpr int max_cells = (max_side + 2) * (max_side + 1) + 1;

  explicit Grid(BoardSize size, const Stones& stones = {});

  // Only the cells of this size of board are copied and compared.
  Grid(const Grid& other) { *this = other; }
  Grid& operator=(const Grid& other);
  bool operator==(const Grid& other) const;

  BoardSize size() const { return size_; }
  Stones stones() const;
  /// Equal for equal grids.
  std::uint64_t hash() const { return hash_; }

  Cell at(Point point) const {
    return size_.contains(point) ? cells_[index_of(point)] : Cell::outside;
  }
  void set(Point point, Cell cell) { set(index_of(point), cell); }

  /// The connected points that hold the same as `start`: a chain, or an empty region.
  PointSet region(Point start) const;
  /// The liberties of the chain on a point.
  PointSet liberties(Point stone) const;
  bool has_liberty(Point stone) const;
  /// Whether `test(index)` holds for some cell beside the chain on a cell.
  template <class Test>
  bool touches(int stone, Test test) const {
    return any_in_region(stone,
                         [&](int index) { return std::ranges::any_of(sides_of(index), test); });
  }
  /// Empties the chain on a point, and returns the number of its stones.
  int remove_chain(Point stone);

  // The cells by index, for loops over the whole board. The next row is `stride()` further on.
  Cell operator[](int index) const { return cells_[index]; }
  int stride() const { return size_.columns() + 1; }
  int index_of(Point point) const { return (point.row() + 1) * stride() + point.column() + 1; }
  Point point_of(int index) const { return {index % stride() - 1, index / stride() - 1}; }
  std::array<int, 4> sides_of(int index) const {
    return {index - stride(), index - 1, index + 1, index + stride()};
  }

 private:
  int cell_count() const { return (size_.rows() + 2) * stride() + 1; }
  void set(int index, Cell cell);
  template <class Test>
  bool any_in_region(int start, Test test) const;

  std::uint64_t hash_ = 0;
  BoardSize size_;
  std::array<Cell, max_cells> cells_;
};

/// Searches the region of `start` breadth first, until `test` holds for the index of a cell.
template <class Test>
bool Grid::any_in_region(int start, Test test) const {
  std::bitset<max_cells> seen;
  std::array<int, max_cells> queue;
  int size = 0;
  seen[start] = true;
  queue[size++] = start;
  for (int next = 0; next < size; ++next) {
    if (test(queue[next])) return true;
    for (const int side : sides_of(queue[next])) {
      queue[size] = side;  // It stays only if it is counted, which saves a branch.
      size += (cells_[side] == cells_[start]) & !seen[side];
      seen[side] = true;
    }
  }
  return false;
}

}  // namespace hoshi::reference
