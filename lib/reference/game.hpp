// The rules of play on the reference: captures, suicide, ko and superko.
#pragma once

#include <vector>

#include "hoshi/move.hpp"
#include "hoshi/rules.hpp"
#include "reference/grid.hpp"
#include "reference/hash_stack.hpp"

namespace hoshi::reference {

/// The state of a game between two moves.
struct State {
  Grid grid;
  Color to_move;
  bool after_pass = false;
  ByColor<int> prisoners;   ///< The opponent's stones that have left the board.
  bool ends_game = false;   ///< By a repetition.
  int passes = 0;           ///< Those in a row that led here, without one that took the button.
  bool has_passed = false;  ///< Whether anyone has passed so far.
  bool has_passed_twice = false;  ///< Whether there have been two passes in a row so far.
};

/// The rules of play, on a list of every position so far.
class Game {
 public:
  Game(const Grid& start, Color to_move, const Rules& rules);

  const State& now() const { return positions_.back(); }
  /// The start, then the position after each move.
  const std::vector<State>& positions() const { return positions_; }
  /// Whether the last two moves were passes, or the last was a repetition that ends the game.
  bool is_over() const;
  /// Takes the game up again if two passes have ended it. It then needs two more.
  void resume();

  Verdict check(const Move& move) const;
  /// Plays the move if it is legal.
  Verdict play(const Move& move);
  /// Takes back the last move; there must be one.
  void undo();

  /// The position after a pass or after a stone on an empty point, legal or not.
  State after(const Move& move) const;

 private:
  void push(const State& position);
  Verdict check_point(const Move& move) const;
  Verdict check_result(const Move& move, const State& next) const;
  bool retakes_ko(Color mover, const Grid& next) const;
  bool breaks_superko(Color mover, const Grid& next) const;

  Rules rules_;
  std::vector<State> positions_;
  std::size_t resumed_at_ = 0;  // The number of a position. Passes before it do not end the game.
  HashStack index_;
};

}  // namespace hoshi::reference
