#include "search/uniform.hpp"

#include <iterator>

namespace hoshi::detail::search {

Move uniform_move(const Game& game, Color color, Random& random) {
  const Board& board = game.board();
  PointSet candidates = game.legal_moves(color);
  for (const Point point : PointSet(candidates)) {
    if (board.is_eye(color, point) ||
        board.check(color, point, SuicideRule::multi_stone) == Verdict::suicide) {
      candidates.erase(point);
    }
  }
  if (candidates.empty()) return Move::pass(color);
  return {color, *std::next(candidates.begin(), static_cast<int>(random.below(candidates.size())))};
}

}  // namespace hoshi::detail::search
