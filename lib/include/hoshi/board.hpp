#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "hoshi/color.hpp"
#include "hoshi/point.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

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
  std::optional<Color> at(Point point) const;

  /// The number of liberties of the chain on a point, in constant time; 0 without a stone.
  int liberties(Point point) const;
  /// The stones of that chain, and its liberties; empty without a stone.
  PointSet chain(Point point) const;
  PointSet liberty_points(Point point) const;

  /// The point where `color` may not retake a ko on this move.
  std::optional<Point> ko_point(Color color) const;

  /// The stones that `color` has taken, with those that the opponent lost by suicide.
  int prisoners(Color color) const { return prisoners_[color]; }

  /// The stones that the last move took off the board: the opponent's, or after a suicide the
  /// mover's.
  PointSet captured() const;
  /// Their number, which costs nothing to ask.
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
  /// Takes back the latest move that has not been, given what play_undoably() returned for it.
  void undo(const Undo& move);

  /// What stones() and hash() would be after play_unchecked() on the same empty point.
  Stones stones_after_unchecked(Color color, Point point) const;
  std::uint64_t hash_after_unchecked(Color color, Point point) const;

  /// Boards are equal when they have the same size and stones.
  friend bool operator==(const Board& a, const Board& b) {
    return a.size_ == b.size_ && a.stones_ == b.stones_;
  }

 private:
  // Cells are points in a grid with a border of edge cells, so that every point has four sides.
  static constexpr int stride = max_side + 1;
  static constexpr int cell_count = (max_side + 2) * stride + 1;
  static constexpr std::array<int, 4> sides{-stride, -1, 1, stride};

  enum class Content : std::uint8_t { black, white, empty, edge };
  using PerCell = std::array<std::uint16_t, cell_count>;
  class ChainList;

  /// The chains that the last move removed. Their rings stay as they were.
  struct Removal {
    std::array<std::uint16_t, 4> heads{};  // Up to the first 0.
    std::uint16_t stones = 0;
  };

  static int cell_of(Point point) { return (point.row() + 1) * stride + point.column() + 1; }
  static Point point_of(int cell) { return {cell % stride - 1, cell / stride - 1}; }
  static Content content_of(Color color) { return static_cast<Content>(color); }
  static std::uint64_t key(Color color, int cell);

  ChainList chains_beside(int cell, Color color) const;
  bool touches(int cell, int head) const;
  bool is_suicide(Color color, int cell) const;
  template <class Visit>
  void for_each_stone(int head, Visit visit) const;
  template <class Visit>
  void for_each_change(Color color, int cell, Visit visit) const;

  void play_stone(Color color, int cell, Undo* undo);
  void add_stone(Color color, int cell, Undo* undo);
  void merge(int kept, int absorbed, Undo* undo);
  void restore_chain(int head, Color color);
  int remove_chain(int head);

  std::array<Content, cell_count> content_;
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
  std::array<Chain, 5> chains_{};  // Those on the four sides, and what the stone's own cell held.
  // The pairs of cells whose `next_` were swapped: the kept head, and the stone or the absorbed
  // head.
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
  const int cell = cell_of(point);
  // A bit for each Content on the sides.
  unsigned beside = 0;
  for (const int side : sides) beside |= 1U << static_cast<int>(content_[cell + side]);
  constexpr unsigned edge = 1U << static_cast<int>(Content::edge);
  if ((beside & ~edge & ~(1U << static_cast<int>(color))) != 0) return false;
  int flaws = (beside & edge) != 0 ? 1 : 0;
  for (const int diagonal : {-stride - 1, -stride + 1, stride - 1, stride + 1}) {
    flaws += content_[cell + diagonal] == content_of(opponent(color)) ? 1 : 0;
  }
  return flaws < 2 && content_[cell] == Content::empty;
}

/// A diagram with one line for each row: "X" is Black, "O" is White and "." is empty.
std::string to_string(const Board& board);

}  // namespace hoshi
