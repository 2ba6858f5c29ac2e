#include "life/playouts/pattern_board.hpp"

namespace hoshi::detail::life {

PatternBoard::PatternBoard(const Board& board, const PointSet& region) : board_(board) {
  indices_.fill(nowhere);
  for (const Point point : PointSet::all(board.size())) {
    const std::optional<Color> stone = board.at(point);
    update_patterns(point, stone ? content_of(*stone) : Content::empty);
    if (!stone && region.contains(point)) add_empty_point(point);
  }
}

std::optional<Color> PatternBoard::owner(Point point) const {
  if (at(point) != Content::empty) return static_cast<Color>(at(point));
  const bool black = around(point).is_enclosed_by(Color::black);
  if (black == around(point).is_enclosed_by(Color::white)) return std::nullopt;
  return black ? Color::black : Color::white;
}

std::uint64_t PatternBoard::window_without(Color color, Point point) const {
  std::uint64_t window = 0;
  for (int row = 0; row <= 2 * reach; ++row) {
    window |= std::uint64_t{rows_without_[color][point.row() + row] >> point.column() & 0x7f}
              << 8 * row;
  }
  return window;
}

void PatternBoard::play_unchecked(Color color, Point point) {
  const int prisoners = board_.prisoners(color);
  const int losses = board_.prisoners(opponent(color));
  board_.play_unchecked(color, point);
  update_patterns(point, content_of(color));
  if (is_listed_empty(point)) remove_empty_point(point);
  last_move_ = point;
  if (board_.prisoners(opponent(color)) != losses) {
    remove_chain(point, content_of(color));
    last_move_.reset();
  }
  if (board_.prisoners(color) == prisoners) return;

  if (int& threats = ko_threats_[opponent(color)];
      threats > 0 && board_.ko_point(opponent(color))) {
    --threats;
    board_.pass();
  }
  const Content enemy = content_of(opponent(color));
  for (int side = 0; side < side_count; ++side) {
    const Point beside = step(point, side);
    if (around(point)[side] == enemy && !board_.at(beside)) remove_chain(beside, enemy);
  }
}

void PatternBoard::pass() {
  board_.pass();
  last_move_.reset();
}

/// Records what is on a point, in the patterns of its eight neighbours and in the rows.
void PatternBoard::update_patterns(Point point, Content content) {
  constexpr std::array<int, direction_count> offsets{
      -stride, -1, 1, stride, -stride - 1, -stride + 1, stride - 1, stride + 1};
  const int centre = cell(point);
  for (int direction = 0; direction < direction_count; ++direction) {
    patterns_[centre + offsets[direction]].set(direction ^ 3, content);
  }
  const std::uint32_t bit = 1U << (point.column() + reach);
  for (const Color color : {Color::black, Color::white}) {
    std::uint32_t& row = rows_without_[color][point.row() + reach];
    row = content == content_of(color) ? row & ~bit : row | bit;
  }
}

void PatternBoard::add_empty_point(Point point) {
  indices_[cell(point)] = empty_count_;
  empty_points_[empty_count_++] = point;
}

void PatternBoard::remove_empty_point(Point point) {
  const Point moved = empty_points_[--empty_count_];
  empty_points_[indices_[cell(point)]] = moved;
  indices_[cell(moved)] = indices_[cell(point)];
  indices_[cell(point)] = nowhere;
}

/// Follows a capture that the Board has made. The list of empty points serves as the queue of the
/// flood fill.
void PatternBoard::remove_chain(Point point, Content content) {
  const auto remove_stone = [&](Point stone) {
    update_patterns(stone, Content::empty);
    add_empty_point(stone);
  };
  int next = empty_count_;
  for (remove_stone(point); next < empty_count_; ++next) {
    const Point removed = empty_points_[next];
    for (const int side : around(removed).sides_with(content)) remove_stone(step(removed, side));
  }
}

}  // namespace hoshi::detail::life
