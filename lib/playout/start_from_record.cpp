#include "playout/start_from_record.hpp"

#include <fmt/format.h>

#include "board/kernel_bridge.hpp"

namespace hoshi::detail::playout {
namespace {

std::vector<kernels::HistoryEntry> earlier_positions(const Game& game) {
  const auto entries = game.detail_history().entries();
  std::vector<kernels::HistoryEntry> positions;
  positions.reserve(entries.size());
  for (const board::History::Entry& entry : entries.first(entries.size() - 1)) {
    positions.push_back(
        {board::to_kernel(entry.stones), board::to_kernel(entry.to_move), entry.after_pass});
  }
  return positions;
}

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
    : history_(earlier_positions(game)),
      start_{.stones = board::to_kernel(game.board().stones()),
             .to_move = board::to_kernel(game.to_move()),
             .ko = board::to_kernel(game.board().ko_point(game.to_move())),
             .passes = game.passes(),
             .history = history_.data(),
             .history_size = history_.size()},
      prisoners_(game.detail_history().entries().back().prisoners),
      reference_(on_reference(game)),
      earlier_prisoners_(game.detail_history().entries().front().prisoners) {}

}  // namespace hoshi::detail::playout
