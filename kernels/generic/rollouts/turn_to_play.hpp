// What a playout policy is shown, and what it answers.
#pragma once

#include <cstdint>

#include "generic/chain_board/chain_board.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// A position with its player to move. A point that does not exist is the number of points.
template <int words>
struct TurnToPlay {
  using Board = ChainBoard<words, 2>;

  void pass(const Grid<words>& grid) {
    board.pass();
    next_turn(grid.points(), grid.points());
  }

  template <class Removed>
  void play(const Grid<words>& grid, const typename Board::Trial& trial, Removed removed) {
    const int new_ko = board.play(grid, trial, mover, removed);
    next_turn(trial.point, new_ko);
  }

  void set_up(const Grid<words>& grid, const Start& start) {
    board.set_up(grid, start.stones);
    mover = start.to_move;
    last_move = grid.point_of(start.last_move);
    ko = grid.point_of(start.ko);
    barred = {};
    if (last_move != grid.points()) board.recall_last_move(grid, last_move, opponent(mover));
  }

  /// Copies a position on which nothing has been played since set_up().
  void copy_start(const TurnToPlay& start) {
    board.copy_start(start.board);
    mover = start.mover;
    last_move = start.last_move;
    ko = start.ko;
    barred = {};
  }

  Side mover;
  int last_move;
  int ko;
  Bitboard<words> barred;  ///< The points that were drawn and refused in this turn.
  Board board;

 private:
  void next_turn(long point, int new_ko) {
    mover = opponent(mover);
    last_move = static_cast<int>(point);
    ko = new_ko;
    barred = {};
  }
};

/// What a policy says of the stone that it has drawn, once it knows the stone's liberties.
enum class Decision : std::uint8_t { play, redraw, bar };

}  // namespace hoshi::kernels::HOSHI_TARGET
