#include "batch/position.hpp"

#include <algorithm>
#include <bit>

namespace hoshi::detail::batch {
namespace {

using Liberties = std::array<PointSet, max_liberties>;

Liberties count_liberties(const Board& board) {
  std::array<PointSet, max_liberties + 1> found{};  // The last is for the stones with more.
  for (const Point point : board.stones().black | board.stones().white) {
    found[std::min(board.liberties(point) - 1, max_liberties)].insert(point);
  }
  return {found[0], found[1], found[2]};
}

/// Corrects the chain on a point, if that stone is not in the set that its liberties ask for.
void recount_chain(const Board& board, Point point, Liberties& liberties) {
  const int count = board.liberties(point);
  bool is_right = true;
  for (int set = 0; set < max_liberties; ++set) {
    is_right &= liberties[set].contains(point) == (count == set + 1);
  }
  if (is_right) return;
  PointSet chain = board.chain(point);
  chain.insert(point);  // It may be a stone that has gone.
  for (int set = 0; set < max_liberties; ++set) {
    count == set + 1 ? liberties[set] |= chain : liberties[set] -= chain;
  }
}

/// One move changes the liberties only of the chains on or beside the points that it changes.
void recount_after_move(const Board& board, const Stones& before, Liberties& liberties) {
  const Stones& now = board.stones();
  for (int y = 0; y < board.size().rows(); ++y) {
    std::uint32_t changed =
        (now.black.row(y) ^ before.black.row(y)) | (now.white.row(y) ^ before.white.row(y));
    for (; changed != 0; changed &= changed - 1) {
      const int x = std::countr_zero(changed);
      for (const Point point : {Point(x, y), {x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        recount_chain(board, point, liberties);
      }
    }
  }
}

}  // namespace

const PlaneInputs& PositionTracker::at(const Game& game, Color to_move) {
  const Board& board = game.board();
  const auto& entries = game.detail_history().entries();
  if (layout_ == Layout::hoshi && seen_ > 0 && seen_ + 1 == entries.size()) {
    recount_after_move(board, position_.stones[0], position_.liberties);
  } else if (layout_ == Layout::hoshi) {
    position_.liberties = count_liberties(board);
  }
  seen_ = entries.size();

  position_.size = board.size();
  position_.to_move = to_move;
  position_.after_pass = entries.back().after_pass;
  const std::size_t shown = std::min<std::size_t>(entries.size(), table_of(layout_).history);
  for (std::size_t age = 0; age < shown; ++age) {
    position_.stones[age] = entries[entries.size() - 1 - age].stones;
  }
  position_.banned = {};
  position_.legal = game.detail_history().legal_moves(to_move, game.rules(), &position_.banned);
  return position_;
}

PlaneInputs position_of(const Game& game, Color to_move, Layout layout) {
  return PositionTracker(layout).at(game, to_move);
}

}  // namespace hoshi::detail::batch
