#include "reference/perft.hpp"

#include "reference/area.hpp"

namespace hoshi::reference {

PointSet legal_stones(const Game& game) {
  PointSet legal;
  for (const Point point : PointSet::all(game.now().grid.size())) {
    if (game.check({game.now().to_move, point}) == Verdict::legal) legal.insert(point);
  }
  return legal;
}

std::uint64_t count_positions(Grid& grid, int first) {
  if (first == grid.size().points())
    return stone_without_liberty(grid.size(), grid.stones()) ? 0 : 1;
  std::uint64_t positions = 0;
  for (const Cell cell : {Cell::black, Cell::white, Cell::empty}) {
    grid.set(grid.size().point(first), cell);
    positions += count_positions(grid, first + 1);
  }
  return positions;
}

}  // namespace hoshi::reference
