// What a playout policy is shown, and what it answers.
#pragma once

#include <cstdint>

#include "stepping/chain_board/chain_board.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// A position with its player to move. A point that does not exist is the number of points.
template <int words>
struct TurnToPlay {
  using Board = ChainBoard<words, 2>;

  void pass(const BitGrid<words>& grid) {
    board.pass();
    next_turn(grid.points(), grid.points());
  }

  /// As ChainBoard::play(). Returns whether the stone was played.
  template <class Accept, class Removed>
  bool play(const BitGrid<words>& grid, long point, Accept accept, Removed removed) {
    const long new_ko = board.play(grid, point, mover, accept, removed);
    if (new_ko == Board::refused) return false;
    next_turn(point, new_ko);
    return true;
  }

  void set_up(const BitGrid<words>& grid, const Start& start) {
    board.set_up(grid, start.stones);
    mover = start.to_move;
    last_move = grid.point_of(start.last_move);
    ko = grid.point_of(start.ko);
    if (last_move != grid.points()) board.recall_last_move(grid, last_move, opponent(mover));
  }

  /// Copies a position on which nothing has been played since set_up().
  void copy_start(const TurnToPlay& start) {
    board.copy_start(start.board);
    mover = start.mover;
    last_move = start.last_move;
    ko = start.ko;
  }

  Side mover;
  long last_move;
  long ko;
  Board board;

 private:
  void next_turn(long point, long new_ko) {
    mover = opponent(mover);
    last_move = point;
    ko = new_ko;
  }
};

/// What a policy says of the stone that it has drawn, once it knows the stone's liberties.
enum class Decision : std::uint8_t { play, redraw, bar };

}  // namespace hoshi::kernels::HOSHI_TARGET
