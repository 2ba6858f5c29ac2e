#include "playout/start_from_record.hpp"

#include <fmt/format.h>

namespace hoshi::detail::playout {
namespace {

reference::Game on_reference(const Game& game) {
  const board::History::Entry& first = game.detail_history().entries().front();
  const BoardSize size = game.board().size();
  reference::Game copy(reference::Grid(size, first.stones), first.to_move, game.rules().ko,
                       game.rules().suicide);
  for (const Move& move : game.moves()) {
    if (const Verdict verdict = copy.play(move); verdict != Verdict::legal) {
      throw BadResult({fmt::format("the reference refuses {} of the record as {}: report this bug",
                                   to_string(move, size), name(verdict)),
                       ErrorKind::illegal_move});
    }
  }
  return copy;
}

}  // namespace

StartFromRecord::StartFromRecord(const Game& game)
    : history_(game),
      start_(history_.start_of(game)),
      prisoners_(game.detail_history().entries().back().prisoners),
      reference_(on_reference(game)),
      earlier_prisoners_(game.detail_history().entries().front().prisoners) {}

}  // namespace hoshi::detail::playout
