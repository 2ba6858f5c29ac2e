#include "score/dunhuang.hpp"

#include <cmath>

#include "hoshi/area.hpp"

namespace hoshi::detail::scoring {
namespace {

/// A position of the game, seen with the knowledge of what became of its stones.
struct HistoryEntry {
  Stones stones;
  PointSet doomed;  ///< Captured later, or dead at the end.
  ByColor<PointSet> surrounded;

  HistoryEntry(BoardSize size, const Stones& all, const PointSet& lost)
      : stones(all), doomed(lost) {
    const Stones living{stones.black - doomed, stones.white - doomed};
    const Area area = count_area(size, {&living, 1})->front();
    surrounded = {area.owned.black - living.black, area.owned.white - living.white};
  }

  int lead_of(Color color) const {
    return surrounded[color].size() - surrounded[opponent(color)].size();
  }
};

PointSet beside(const PointSet& points, BoardSize size) {
  PointSet found;
  for (const Point point : points) {
    const int x = point.column();
    const int y = point.row();
    for (const Point next : {Point(x - 1, y), Point(x + 1, y), Point(x, y - 1), Point(x, y + 1)}) {
      if (size.contains(next)) found.insert(next);
    }
  }
  return found;
}

/// Whether `answer` takes a liberty from cannon stones inside its player's area, because `outside`
/// has just left a wall around them with no more liberties than they have.
bool is_forced(BoardSize size, const HistoryEntry& between, const Move& outside,
               const Move& answer) {
  const Color owner = answer.color;
  if (outside.is_pass() || answer.is_pass() || outside.color == owner ||
      between.doomed.contains(*outside.point) ||
      !between.surrounded[owner].contains(*answer.point)) {
    return false;
  }
  const Board board = *Board::from_stones(size, between.stones);
  for (const Point cannon : beside({*answer.point}, size) & between.stones[opponent(owner)]) {
    const PointSet around_cannon = beside(board.chain(cannon), size);
    for (const Point wall : beside({*outside.point}, size) & between.stones[owner]) {
      const bool encloses = !(board.chain(wall) & around_cannon).empty();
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
  const auto positions = game.detail_history().entries();

  ByColor<int> forced;
  HistoryEntry after(size, game.board().stones(), dead);
  for (std::size_t count = moves.size(); count > 0; --count) {
    const Move& move = moves[count - 1];
    if (move.is_pass()) continue;
    const Stones& stones = positions[count - 1].stones;
    const PointSet captured =
        (stones.black - after.stones.black) | (stones.white - after.stones.white);
    const HistoryEntry before(size, stones, (after.doomed - PointSet{*move.point}) | captured);

    const bool gives_a_prisoner = after.doomed.contains(*move.point);
    if (after.lead_of(move.color) - (gives_a_prisoner ? 1 : 0) > before.lead_of(move.color)) break;
    if (count < moves.size() && is_forced(size, after, move, moves[count])) ++forced[move.color];
    after = before;
  }
  return forced;
}

}  // namespace hoshi::detail::scoring
