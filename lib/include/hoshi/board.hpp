#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "hoshi/color.hpp"
#include "hoshi/point.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

/// The points beside a point that lie on the board, in reading order.
class Neighbors {
 public:
  constexpr Neighbors(BoardSize size, Point point) {
    const int x = point.column();
    const int y = point.row();
    for (const Point side : {Point(x, y - 1), Point(x - 1, y), Point(x + 1, y), Point(x, y + 1)}) {
      points_[size_] = side;
      size_ += size.contains(side) ? 1 : 0;
    }
  }

  constexpr int size() const { return size_; }
  constexpr const Point* begin() const { return points_.data(); }
  constexpr const Point* end() const { return points_.data() + size_; }

 private:
  std::array<Point, 4> points_;
  int size_ = 0;
};

/// The stones of a game, with the liberties of every chain kept up to date move by move.
///
/// A board knows captures, suicide and the simple ko. Superko needs the history: see Game.
/// It owns no heap memory, so a copy is one memcpy.
class Board {
 public:
  /// An empty board.
  explicit Board(BoardSize size = {});

  /// A board with stones on it. Fails for a stone off the board, two stones on one point, or a
  /// chain without a liberty.
  static Result<Board> from_stones(BoardSize size, const Stones& stones,
                                   ByColor<int> prisoners = {});

  BoardSize size() const { return size_; }
  const Stones& stones() const { return stones_; }
  PointSet empty_points() const { return PointSet::all(size_) - stones_.black - stones_.white; }

  /// The stone on a point, if there is one.
  std::optional<Color> at(Point point) const {
    if (!size_.contains(point) || content_[cell_of(point)] == empty) return std::nullopt;
    return color_of(content_[cell_of(point)]);
  }
  Neighbors neighbors(Point point) const { return {size_, point}; }
  /// The 3×3 code: two bits for each of the eight points round a point, in reading order from the
  /// lowest bits. They are 0 for empty, 1 for Black, 2 for White and 3 for off the board. A point
  /// that is itself off the board has the code 0xffff.
  std::uint16_t pattern(Point point) const;

  /// The number of liberties of the chain on a point, in constant time; 0 without a stone.
  int liberties(Point point) const {
    return size_.contains(point) ? liberties_[head_[cell_of(point)]] : 0;
  }
  /// The stones of the chain on a point, and its liberties; empty without a stone.
  PointSet chain(Point point) const;
  PointSet liberty_points(Point point) const;
  /// The number of liberties that a stone's chain would have after the stone and its captures. It
  /// is 1 for a self-atari, and 0 for a suicide or a point that is not empty. Ko is not checked.
  int liberties_after(Color color, Point point) const;

  /// The point where `color` may not retake a ko on this move.
  std::optional<Point> ko_point(Color color) const;

  /// The stones that `color` has taken, with those that the opponent lost by suicide.
  int prisoners(Color color) const { return prisoners_[color]; }
  ByColor<int> prisoners() const { return prisoners_; }

  /// The stones that the last move took off the board: the opponent's, or after a suicide the
  /// mover's.
  PointSet captured() const;
  /// The number of stones in captured(), in constant time.
  int captured_count() const { return last_removal_.stones; }

  /// Whether an empty point is an eye that uniform playouts do not fill: only stones of `color` and
  /// the edge are beside it, and the opponent has fewer than two diagonals, or on the edge none.
  bool is_eye(Color color, Point point) const;

  /// A 64-bit Zobrist hash of the stones alone, the same in every run.
  std::uint64_t hash() const { return hash_; }

  /// The verdict on a stone; never `superko`.
  Verdict check(Color color, Point point, SuicideRule suicide = SuicideRule::forbidden) const;
  /// The points where check() says `legal`.
  PointSet legal_moves(Color color, SuicideRule suicide = SuicideRule::forbidden) const;

  /// Plays the stone if it is legal. Otherwise nothing changes.
  [[nodiscard]] Verdict play(Color color, Point point,
                             SuicideRule suicide = SuicideRule::forbidden);
  /// Plays on an empty point of the board, trusting the caller. Suicide and ko are not checked.
  void play_unchecked(Color color, Point point);
  /// Lifts the ko ban.
  void pass() {
    ko_cell_ = 0;
    last_removal_ = {};
  }

  class Undo;
  /// As play_unchecked(), or pass() without a point. Returns what takes the move back.
  Undo play_undoably(Color color, std::optional<Point> point);
  /// Takes back the last move, given what play_undoably() returned for it.
  void undo(const Undo& move);

  /// What stones() and hash() would be after play_unchecked() on the same empty point.
  Stones stones_after_unchecked(Color color, Point point) const;
  std::uint64_t hash_after_unchecked(Color color, Point point) const;

  /// Boards are equal when they have the same size and stones.
  friend bool operator==(const Board& a, const Board& b) {
    return a.size_ == b.size_ && a.stones_ == b.stones_;
  }

 private:
  // Cells are points in a grid with a border of edge cells, two rows deep at the top and bottom, so
  // that the cells within two steps of any point exist.
  using Cell = std::ptrdiff_t;
  static constexpr int stride = max_side + 1;
  static constexpr int cell_count = (max_side + 4) * stride;
  static constexpr std::array<int, 4> sides{-stride, -1, 1, stride};

  /// Three bits apart, so that the sum of four cells holds the count of each kind.
  enum Content : std::uint8_t { edge = 0, black = 1, white = 1 << 3, empty = 1 << 6 };
  using PerCell = std::array<std::uint16_t, cell_count>;
  class ChainSet;
  struct Surroundings;

  /// The chains that the last move removed. Their rings stay as they were.
  struct Removal {
    std::array<std::uint16_t, 4> heads{};  // Up to the first 0.
    std::uint16_t stones = 0;
  };

  static Cell cell_of(Point point) { return (Cell{point.row()} + 2) * stride + point.column() + 1; }
  static Point point_of(Cell cell) {
    const auto index = static_cast<unsigned>(cell);
    return {static_cast<int>(index % stride) - 1, static_cast<int>(index / stride) - 2};
  }
  static Content content_of(Color color) { return Content(1 << 3 * static_cast<int>(color)); }
  static Color color_of(Content stone) { return stone == black ? Color::black : Color::white; }
  /// The bits of a sum of cells that count one kind.
  static unsigned count_bits(Content kind) { return 7U * kind; }
  static std::uint64_t key(Color color, Cell cell);

  Surroundings surroundings_of(Cell cell) const;
  Verdict judge(Color color, Cell cell, const Surroundings& beside, SuicideRule suicide) const;
  int liberties_gained(Cell cell, int head) const;
  int count_liberties_after(Color color, Cell cell) const;
  template <class Visit>
  void for_each_stone(Cell head, Visit visit) const;
  template <class Visit>
  void for_each_change(Color color, Cell cell, Visit visit) const;

  void play_stone(Color color, Cell cell, const Surroundings& beside, Undo* undo);
  void add_stone(Color color, Cell cell, const Surroundings& beside, Undo* undo);
  void change_liberties_beside(Cell cell, int change);
  void merge(int kept, int absorbed, Undo* undo);
  void capture(Color color, Cell cell, ChainSet dead);
  void restore_chain(int head, Color color);
  int remove_chain(int head);

  std::array<Content, cell_count> content_{};
  PerCell head_{};       // The stone that names a stone's chain; 0 elsewhere.
  PerCell next_{};       // The stones of a chain form a ring.
  PerCell length_{};     // By head.
  PerCell liberties_{};  // By head.
  Stones stones_;
  std::uint64_t hash_ = 0;
  ByColor<int> prisoners_;
  BoardSize size_;
  std::uint16_t ko_cell_ = 0;
  Color ko_banned_ = Color::black;
  Removal last_removal_;
};

/// What a move overwrote. It holds no pointer, so it serves a copy of the board too.
class Board::Undo {
  friend class Board;

  struct Chain {
    std::uint16_t head;
    std::uint16_t length;
    std::uint16_t liberties;
  };

  std::uint64_t hash_ = 0;
  ByColor<int> prisoners_;
  std::array<Chain, 5>
      chains_{};  // The chains on the four sides, and what the stone's own cell held.
  // The pairs of cells whose `next_` were swapped: the kept head, and what joined it.
  std::array<std::array<std::uint16_t, 2>, 4> joins_{};
  Removal last_removal_;
  std::uint16_t cell_ = 0;  // 0 for a pass.
  std::uint16_t next_ = 0;
  std::uint16_t ko_cell_ = 0;
  std::uint8_t join_count_ = 0;
  Color color_ = Color::black;
  Color ko_banned_ = Color::black;
};

inline bool Board::is_eye(Color color, Point point) const {
  if (!size_.contains(point)) return false;
  const Content* const cell = &content_[cell_of(point)];
  const auto sum = [&](int a, int b) -> unsigned {
    return cell[-a] + cell[a] + cell[-b] + cell[b];
  };
  const Content own = content_of(color);
  const unsigned beside = sum(1, stride);
  if ((beside & ~count_bits(own)) != 0) return false;
  const Content other = content_of(opponent(color));
  const unsigned allowed = other & -unsigned{beside == 4U * own};
  return (sum(stride - 1, stride + 1) & count_bits(other)) <= allowed && *cell == empty;
}

inline std::uint16_t Board::pattern(Point point) const {
  if (!size_.contains(point)) return 0xffff;
  const Content* const cell = &content_[cell_of(point)];
  const auto code = [&](int offset) {
    return int{(cell[offset] & (white | empty)) == 0} | int{(cell[offset] & (black | empty)) == 0}
                                                            << 1;
  };
  const auto row = [&](int middle) {
    return code(middle - 1) | code(middle) << 2 | code(middle + 1) << 4;
  };
  return static_cast<std::uint16_t>(row(-stride) | code(-1) << 6 | code(1) << 8 |
                                    row(stride) << 10);
}

/// Returns the number of empty sides of a cell that are not yet liberties of the chain `head`.
inline int Board::liberties_gained(Cell cell, int head) const {
  const auto lacks = [&](int offset) { return head_[cell + offset] != head; };
  const auto gained = [&](int side, int across) {
    return (content_[cell + side] == Content::empty) & lacks(2 * side) & lacks(side - across) &
           lacks(side + across);
  };
  return gained(-stride, 1) + gained(stride, 1) + gained(-1, stride) + gained(1, stride);
}

inline int Board::liberties_after(Color color, Point point) const {
  const Cell cell = cell_of(point);
  if (!size_.contains(point) || content_[cell] != empty) return 0;
  // The counts suffice unless the stone captures, or joins two chains.
  int joined = 0;
  bool needs_walk = false;
  for (const int side : sides) {
    const int head = head_[cell + side];
    const bool is_own = content_[cell + side] == content_of(color);
    needs_walk |= is_own ? (joined != 0) & (joined != head) : liberties_[head] == 1;
    joined = is_own ? head : joined;
  }
  if (needs_walk) return count_liberties_after(color, cell);
  if (joined == 0) return liberties_gained(cell, static_cast<int>(cell));
  return liberties_[joined] - 1 + liberties_gained(cell, joined);
}

/// A diagram with one line for each row: "X" is Black, "O" is White and "." is empty.
std::string to_string(const Board& board);

}  // namespace hoshi
