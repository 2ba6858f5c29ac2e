#include "reference/grid.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace hoshi::reference {

Grid::Grid(BoardSize size, const Stones& stones) : size_(size) {
  std::fill_n(cells_.begin(), cell_count(), Cell::outside);
  for (int row = 0; row < size.rows(); ++row)
    std::fill_n(&cells_[index_of({0, row})], size.columns(), Cell::empty);
  for (const Point point : stones.black) set(point, Cell::black);
  for (const Point point : stones.white) set(point, Cell::white);
}

Grid& Grid::operator=(const Grid& other) {
  if (this == &other) return *this;
  hash_ = other.hash_;
  size_ = other.size_;
  std::copy_n(other.cells_.begin(), cell_count(), cells_.begin());
  return *this;
}

bool Grid::operator==(const Grid& other) const {
  return hash_ == other.hash_ && size_ == other.size_ &&
         std::equal(cells_.begin(), cells_.begin() + cell_count(), other.cells_.begin());
}

void Grid::set(int index, Cell cell) {
  const auto zobrist_key = [&](Cell content) {
    return detail::mix(4 * index + static_cast<int>(content));
  };
  hash_ ^= zobrist_key(cells_[index]) ^ zobrist_key(cell);
  cells_[index] = cell;
}

Stones Grid::stones() const {
  Stones stones;
  for (const Point point : PointSet::all(size_)) {
    if (at(point) == Cell::black) stones.black.insert(point);
    if (at(point) == Cell::white) stones.white.insert(point);
  }
  return stones;
}

PointSet Grid::region(Point start) const {
  PointSet found;
  any_in_region(index_of(start), [&](int index) {
    found.insert(point_of(index));
    return false;
  });
  return found;
}

PointSet Grid::liberties(Point stone) const {
  PointSet found;
  touches(index_of(stone), [&](int side) {
    if (cells_[side] == Cell::empty) found.insert(point_of(side));
    return false;
  });
  return found;
}

bool Grid::has_liberty(Point stone) const {
  const auto is_beside_empty = [&](int index) {
    int empty_sides = 0;
    for (const int side : sides_of(index)) empty_sides += cells_[side] == Cell::empty;
    return empty_sides > 0;
  };
  return is_beside_empty(index_of(stone)) || any_in_region(index_of(stone), is_beside_empty);
}

int Grid::remove_chain(Point stone) {
  int count = 0;
  for (const Point member : region(stone)) {
    set(member, Cell::empty);
    ++count;
  }
  return count;
}

}  // namespace hoshi::reference
