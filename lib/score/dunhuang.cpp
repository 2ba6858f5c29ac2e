#include "score/dunhuang.hpp"

#include <cmath>

#include "score/regions.hpp"

namespace hoshi::detail::scoring {
namespace {

/// A position of the game, seen with the knowledge of what became of its stones.
struct Hindsight {
  Stones stones;
  PointSet lost;  ///< The stones that are captured later, or are dead at the end.
  ByColor<PointSet> surrounded;

  Hindsight(BoardSize size, const Stones& all, const PointSet& lost_stones)
      : stones(all),
        lost(lost_stones),
        surrounded(enclosed(size, {all.black - lost, all.white - lost})) {}

  int lead_of(Color color) const {
    return surrounded[color].size() - surrounded[opponent(color)].size();
  }
};

/// Whether `answer` takes a liberty from cannon stones inside its player's area, because `outside`
/// has just left a wall around them with no more liberties than they have.
bool is_forced(BoardSize size, const Hindsight& between, const Move& outside, const Move& answer) {
  const Color owner = answer.color;
  if (outside.is_pass() || answer.is_pass() || outside.color == owner ||
      between.lost.contains(*outside.point) || !between.surrounded[owner].contains(*answer.point)) {
    return false;
  }
  const Board board = *Board::from_stones(size, between.stones);
  for (const Point cannon : dilate({*answer.point}, between.stones[opponent(owner)])) {
    const PointSet around_cannon = dilate(board.chain(cannon), between.stones[owner]);
    for (const Point wall : dilate({*outside.point}, between.stones[owner])) {
      const bool encloses = overlap(board.chain(wall), around_cannon);
      if (encloses && board.liberties(wall) <= board.liberties(cannon)) return true;
    }
  }
  return false;
}

}  // namespace

int chips_for(double margin) {
  const int prisoners = static_cast<int>(std::ceil(std::abs(margin)));
  return prisoners == 0 ? 0 : 3 + (prisoners - 1) / 3;
}

ByColor<int> forced_answers(const Game& game, const PointSet& dead) {
  const BoardSize size = game.board().size();
  const auto moves = game.moves();
  const auto& positions = game.detail_history().entries();

  ByColor<int> forced;
  Hindsight after(size, game.board().stones(), dead);
  for (std::size_t count = moves.size(); count > 0; --count) {
    const Move& move = moves[count - 1];
    if (move.is_pass()) continue;
    const Stones& stones = positions[count - 1].stones;
    const PointSet captured =
        (stones.black - after.stones.black) | (stones.white - after.stones.white);
    const Hindsight before(size, stones, (after.lost - PointSet{*move.point}) | captured);

    const bool gives_a_prisoner = after.lost.contains(*move.point);
    if (after.lead_of(move.color) - (gives_a_prisoner ? 1 : 0) > before.lead_of(move.color)) break;
    if (count < moves.size() && is_forced(size, after, move, moves[count])) ++forced[move.color];
    after = before;
  }
  return forced;
}

}  // namespace hoshi::detail::scoring
