#include "reference/perft.hpp"

#include "reference/area.hpp"

namespace hoshi::reference {

std::vector<Move> legal_moves(const Game& game, bool with_pass) {
  std::vector<Move> moves;
  if (game.is_over()) return moves;
  const Color color = game.now().to_move;
  for (const Point point : PointSet::all(game.now().grid.size())) {
    if (game.check({color, point}) == Verdict::legal) moves.push_back({color, point});
  }
  if (with_pass) moves.push_back(Move::pass(color));
  return moves;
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
