#include "reference/retirement.hpp"

#include <algorithm>

namespace hoshi::reference {

Cell enclosed_by(const Grid& grid, int index) {
  for (const Cell owner : {Cell::black, Cell::white}) {
    const auto is_closed = [&](int side) {
      return grid[side] == owner || grid[side] == Cell::outside;
    };
    if (std::ranges::all_of(grid.sides_of(index), is_closed)) return owner;
  }
  return Cell::empty;
}

bool Retirement::retires(const Grid& grid, int index) {
  const Cell owner = enclosed_by(grid, index);
  // On a board one point wide, the stones on the two sides of an eye may die apart.
  if (owner == Cell::empty || std::min(grid.size().columns(), grid.size().rows()) == 1)
    return false;

  // A corner is doubtful if the enemy has it or may get it, and the edge counts as one.
  int doubtful = 0;
  int half_sealed = 0;
  bool is_on_edge = false;
  const int above = index - grid.stride();
  const int below = index + grid.stride();
  for (const int corner : {above - 1, above + 1, below - 1, below + 1}) {
    if (grid[corner] == Cell::outside) {
      is_on_edge = true;
    } else if (grid[corner] != owner && marks_[corner] < Mark::sealed) {
      doubtful += 1;
      half_sealed += marks_[corner] == Mark::half_sealed ? 1 : 0;
    }
  }
  doubtful += is_on_edge ? 1 : 0;

  Mark& mark = marks_[index];
  // Two half-sealed points that are corners of each other are both eyes for good.
  const bool is_paired = mark < Mark::sealed && half_sealed > 0 && doubtful - half_sealed < 2;
  const bool is_eye_for_good = doubtful < 2;
  if (doubtful == 2) mark = std::max(mark, Mark::half_sealed);
  if (is_eye_for_good) mark = Mark::sealed;
  const bool is_safe = is_paired || std::ranges::all_of(grid.sides_of(index), [&](int side) {
                         return grid[side] == Cell::outside || is_immortal(grid, side);
                       });
  if (is_safe) mark = is_paired || is_eye_for_good ? Mark::retired : Mark::sealed;
  return mark == Mark::retired;
}

bool Retirement::is_immortal(const Grid& grid, int stone) const {
  int first_sealed = 0;
  return grid.touches(stone, [&](int index) {
    if (marks_[index] != Mark::sealed) return marks_[index] == Mark::retired;
    if (first_sealed == 0) first_sealed = index;
    return index != first_sealed;
  });
}

}  // namespace hoshi::reference
