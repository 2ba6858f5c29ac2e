#include "data/planes.hpp"

#include <algorithm>
#include <bit>

#include "data/bit_planes.hpp"

namespace hoshi {
namespace detail {
namespace {

/// The empty points without an empty neighbour.
PointSet enclosed_points(const Board& board) {
  const PointSet empty = board.empty_points();
  PointSet enclosed;
  for (int row = 0; row < board.size().rows(); ++row) {
    std::uint32_t open = empty.row(row) << 1 | empty.row(row) >> 1;
    if (row > 0) open |= empty.row(row - 1);
    if (row + 1 < max_side) open |= empty.row(row + 1);
    for (std::uint32_t rest = empty.row(row) & ~open; rest != 0; rest &= rest - 1) {
      enclosed.insert({std::countr_zero(rest), row});
    }
  }
  return enclosed;
}

void find_liberties(const Board& board, std::array<PointSet, max_liberties>& liberties) {
  std::array<PointSet, max_liberties + 1> found{};  // The last is for the stones with more.
  for (const Point point : board.stones().black | board.stones().white) {
    found[std::min(board.liberties(point) - 1, max_liberties)].insert(point);
  }
  std::copy_n(found.begin(), max_liberties, liberties.begin());
}

}  // namespace

const Position& PositionTracker::at(const Game& game, Color to_move) {
  const Board& board = game.board();
  const Rules& rules = game.rules();
  const auto entries = game.detail_history().entries();
  for (; seen_ < entries.size(); ++seen_) {
    ever_.black |= entries[seen_].stones.black;
    ever_.white |= entries[seen_].stones.white;
  }

  position_.size = board.size();
  position_.to_move = to_move;
  position_.after_pass = entries.back().after_pass;
  const std::size_t shown = std::min<std::size_t>(entries.size(), table_of(layout_).history);
  for (std::size_t age = 0; age < shown; ++age) {
    position_.stones[age] = entries[entries.size() - 1 - age].stones;
  }
  if (layout_ == Layout::hoshi) find_liberties(board, position_.liberties);

  position_.legal = board.legal_moves(to_move, rules.suicide);
  position_.banned = {};
  if (const auto ko = board.ko_point(to_move)) position_.banned.insert(*ko);
  if (rules.ko == KoRule::simple) return position_;
  // Only a suicide, or a stone where its colour has stood before, can repeat a position.
  PointSet suspects = ever_[to_move];
  if (rules.suicide != SuicideRule::forbidden) suspects |= enclosed_points(board);
  suspects &= position_.legal;
  for (const Point point : suspects) {
    if (game.detail_history().repeated_by(board, to_move, point, rules.ko)) {
      position_.banned.insert(point);
    }
  }
  position_.legal -= position_.banned;
  return position_;
}

Position position_of(const Game& game, Color to_move, Layout layout) {
  return PositionTracker(layout).at(game, to_move);
}

std::size_t element_count(Layout layout, BoardSize size) {
  return table_of(layout).planes.size() * size.points();
}

void write_planes(const Position& position, Layout layout, std::span<std::uint8_t> out) {
  BitPlanes(position, layout).spread(out);
}

void write_mask(const Position& position, Layout layout, std::span<std::uint8_t> out) {
  BitPlanes(position, layout).spread_mask(out);
}

}  // namespace detail

std::vector<std::uint8_t> observe(const Game& game, Layout layout) {
  std::vector<std::uint8_t> planes(detail::element_count(layout, game.board().size()));
  detail::write_planes(detail::position_of(game, game.to_move(), layout), layout, planes);
  return planes;
}

}  // namespace hoshi
