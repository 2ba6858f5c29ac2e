// The board of the reference, which is written to be checked by eye and shares no logic with the
// fast board or the kernels.
#pragma once

#include <cstdint>
#include <vector>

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

/// A board as a plain array.
class Grid {
 public:
  explicit Grid(BoardSize size, const Stones& stones = {});

  BoardSize size() const { return size_; }
  Stones stones() const;

  Cell at(Point point) const {
    return size_.contains(point) ? cells_[size_.index(point)] : Cell::outside;
  }
  void set(Point point, Cell cell) { cells_[size_.index(point)] = cell; }

  /// The connected points that hold the same as `start`: a chain, or an empty region.
  std::vector<Point> region(Point start) const;

  /// Whether any of the points is beside a `cell`.
  bool borders(const std::vector<Point>& points, Cell cell) const;

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  BoardSize size_;
  std::vector<Cell> cells_;
};

}  // namespace hoshi::reference
