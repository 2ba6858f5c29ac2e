// A board for playouts, which keeps the 3×3 pattern of every point.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "hoshi/board.hpp"
#include "life/playouts/patterns.hpp"

namespace hoshi::detail::life {

/// A Board with what a playout policy asks for on every move: the pattern round each point, a list
/// of the empty points to draw from, and the last move.
class PatternBoard {
 public:
  /// Moves are drawn from the empty points of `region`, and from those that captures free later.
  PatternBoard(const Board& board, const PointSet& region);
  explicit PatternBoard(const Board& board) : PatternBoard(board, board.empty_points()) {}

  const Board& board() const { return board_; }
  /// Returns the pattern round a point that is on the board or just outside it.
  Pattern around(Point point) const { return patterns_[cell(point)]; }
  /// Returns what is on a point of the board.
  Content at(Point point) const { return patterns_[cell(point) + stride][0]; }
  /// The colour of the stone on a point of the board, or of the stones on all its sides.
  std::optional<Color> owner(Point point) const;
  /// The 7×7 points round a point, a row in each byte: set where `color` has no stone.
  std::uint64_t window_without(Color color, Point point) const;
  /// The points that moves are drawn from, in no particular order.
  std::span<const Point> empty_points() const { return {empty_points_.data(), empty_count_}; }
  bool is_listed_empty(Point point) const { return indices_[cell(point)] != nowhere; }
  /// The last stone played. It is empty after a pass or a suicide.
  std::optional<Point> last_move() const { return last_move_; }

  /// Lets a colour ignore the next `count` ko bans, as if it had played a threat elsewhere.
  void grant_ko_threats(Color color, int count) { ko_threats_[color] = count; }

  /// Trusts the caller that the move is legal.
  void play_unchecked(Color color, Point point);
  void pass();

 private:
  static constexpr int stride = max_side + 2;
  static constexpr int reach = 3;  // Of a window.
  static constexpr std::uint16_t nowhere = 0xffff;
  static int cell(Point point) { return (point.row() + 1) * stride + point.column() + 1; }

  void update_patterns(Point point, Content content);
  void add_empty_point(Point point);
  void remove_empty_point(Point point);
  void remove_chain(Point point, Content content);

  Board board_;
  std::array<Pattern, stride * stride> patterns_;
  ByColor<std::array<std::uint32_t, max_side + 2 * reach>> rows_without_;  // With a margin.
  std::array<std::uint16_t, stride * stride> indices_;  // Of each point in empty_points_.
  std::array<Point, max_side * max_side> empty_points_;
  std::uint16_t empty_count_ = 0;
  std::optional<Point> last_move_;
  ByColor<int> ko_threats_;
};

}  // namespace hoshi::detail::life
