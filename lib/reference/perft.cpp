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

std::uint64_t count_lines(Game& game, int depth, bool with_passes) {
  if (depth == 0) return 1;
  const std::vector<Move> moves = legal_moves(game, with_passes);
  if (depth == 1) return moves.size();
  std::uint64_t lines = 0;
  for (const Move& move : moves) {
    game.play(move);
    lines += count_lines(game, depth - 1, with_passes);
    game.undo();
  }
  return lines;
}

std::uint64_t count_games(Game& game) {
  if (game.is_over()) return 1;
  std::uint64_t games = 0;
  for (const Move& move : legal_moves(game, true)) {
    game.play(move);
    games += count_games(game);
    game.undo();
  }
  return games;
}

std::uint64_t count_positions(Grid& grid, int first) {
  if (first == grid.size().points())
    return stones_without_liberty(grid.size(), grid.stones()).empty() ? 1 : 0;
  std::uint64_t positions = 0;
  for (const Cell cell : {Cell::black, Cell::white, Cell::empty}) {
    grid.set(grid.size().point(first), cell);
    positions += count_positions(grid, first + 1);
  }
  return positions;
}

}  // namespace hoshi::reference
