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
/// A copy is cheap, because copies share their past. Each may be used by a thread of its own.
class Game {
 public:
  /// A game on an empty board, with Black to move.
  explicit Game(BoardSize size = {}, const Rules& rules = {})
      : Game(Board(size), Color::black, rules) {}
  /// A game from a set-up position, which counts as history.
  Game(const Board& start, Color to_move, const Rules& rules = {})
      : rules_(rules), history_(start, to_move) {}

  const Board& board() const { return history_.board(); }
  const Rules& rules() const { return rules_; }
  std::span<const Move> moves() const { return history_.moves(); }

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
  Color to_move() const { return history_.to_move(); }
  /// The number of passes in a row that the moves end with. One that took the button is left out.
  int passes() const { return history_.passes(rules_); }
  /// Whether the last move repeated a position under Rules::repetition_ends_game.
  bool ended_by_repetition() const {
    return !repetitions_.empty() && repetitions_.back() == moves().size();
  }
  bool is_over() const { return passes() >= 2 || ended_by_repetition(); }

  Verdict check(const Move& move) const { return history_.check(move, rules_); }
  /// The points where check() says `legal`. A pass is always legal.
  PointSet legal_moves(Color color) const { return history_.legal_moves(color, rules_); }

  /// Plays the move if it is legal. Otherwise nothing changes.
  [[nodiscard]] Verdict play(const Move& move);
  /// Takes back the last move. Returns false if there is none.
  bool undo();

  /// Not part of the stable interface.
  const detail::board::History& detail_history() const { return history_; }

 private:
  Rules rules_;
  detail::board::History history_;
  std::vector<std::size_t> repetitions_;  // The numbers of the moves that ended the game.
};

}  // namespace hoshi

template <>
struct std::hash<hoshi::Game> {
  std::size_t operator()(const hoshi::Game& game) const { return game.hash(); }
};
