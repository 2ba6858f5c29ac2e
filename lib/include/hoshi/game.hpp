#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "hoshi/board.hpp"
#include "hoshi/detail/history.hpp"
#include "hoshi/move.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

/// A board with its whole history, so that every ko rule is exact.
///
/// Either colour may move at any time and play may go on after two passes, as in real records.
class Game {
 public:
  /// A game on an empty board, with Black to move.
  explicit Game(BoardSize size = {}, const Rules& rules = {});
  /// A game from a set-up position, which counts as history.
  Game(const Board& start, Color to_move, const Rules& rules = {});

  const Board& board() const { return board_; }
  const Rules& rules() const { return rules_; }
  std::span<const Move> moves() const { return moves_; }

  /// The board and the player to move before the first move.
  Board start() const { return board_after(0); }
  Color first_to_move() const { return history_.entries().front().to_move; }
  /// The board after the first `count` moves, with its prisoners and ko ban. Throws
  /// std::out_of_range if fewer have been played.
  Board board_after(std::size_t count) const;

  /// A 64-bit hash of the stones, the player to move and the ko ban, the same in every run.
  std::uint64_t hash() const;
  /// Games are equal when they have the same rules, start and moves.
  friend bool operator==(const Game& a, const Game& b);

  /// The opponent of whoever moved last.
  Color to_move() const { return history_.entries().back().to_move; }
  /// The number of passes in a row that the moves end with.
  int passes() const;
  /// Whether the last move repeated a position under Rules::repetition_ends_game.
  bool ended_by_repetition() const { return history_.entries().back().is_repetition; }
  bool is_over() const { return passes() >= 2 || ended_by_repetition(); }

  Verdict check(const Move& move) const;
  /// The points where check() says `legal`. A pass always is.
  PointSet legal_moves(Color color) const;

  /// Plays the move if it is legal. Otherwise nothing changes.
  [[nodiscard]] Verdict play(const Move& move);
  /// Takes back the last move. False if there is none.
  bool undo();

  /// Not part of the stable interface.
  const detail::board::History& detail_history() const { return history_; }

 private:
  bool repeats(Color color, Point point) const;

  Rules rules_;
  Board board_;
  detail::board::History history_;
  std::vector<Move> moves_;
  std::vector<Board::Undo> undos_;
};

}  // namespace hoshi

template <>
struct std::hash<hoshi::Game> {
  std::size_t operator()(const hoshi::Game& game) const { return game.hash(); }
};
