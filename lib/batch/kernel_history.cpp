#include "batch/kernel_history.hpp"

#include "board/kernel_bridge.hpp"

namespace hoshi::detail::batch {

KernelHistory::KernelHistory(const Game& game) {
  const auto& positions = game.detail_history().entries();
  entries_.reserve(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const board::History::Entry& position = positions[i];
    const auto novel = position.extends_occupied ? game.moves()[i - 1].point : std::nullopt;
    entries_.push_back({board::to_kernel(position.stones), board::to_kernel(position.to_move),
                        position.after_pass, board::to_kernel(novel),
                        entries_.empty() ? nullptr : &entries_.back()});
  }
  ever_occupied_ = board::to_kernel(game.detail_history().ever_occupied());
}

kernels::Start KernelHistory::start_of(const Game& game) const {
  const kernels::HistoryEntry& entry = entries_[game.moves().size()];
  const bool has_past = !game.moves().empty();
  const std::optional<Point> last = has_past ? game.moves().back().point : std::nullopt;
  return {.stones = entry.stones,
          .to_move = entry.to_move,
          .ko = board::to_kernel(game.board().ko_point(game.to_move())),
          .last_move = last && game.board().at(*last) ? board::to_kernel(last) : kernels::no_point,
          .passes = game.passes(),
          .history = has_past ? &entry : nullptr,
          .ever_occupied = has_past ? &ever_occupied_ : nullptr};
}

}  // namespace hoshi::detail::batch
