// The tree that perft walks. It exists beside Game for speed: it copies a board for each move and
// counts the last level in bulk, which is four times as fast as Game::play() and undo().
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "hoshi/game.hpp"

namespace hoshi::detail::board {

/// The continuations of a game by alternate moves, on the fast board.
class MoveTree {
 public:
  /// `poll` is called now and then during a count, and may throw to end it.
  MoveTree(const Game& start, bool with_passes, std::function<void()> poll,
           std::uint64_t hash_mask = whole_hash);

  /// The legal stones in reading order, then the pass. None after two passes.
  std::vector<Move> moves() const;
  /// Goes down one of moves().
  void play(const Move& move);

  /// The sequences of exactly `depth` moves.
  std::uint64_t count_lines(int depth);
  /// The ways to play on until two passes end the game.
  std::uint64_t count_games();

 private:
  struct Node {
    Board board;
    PointSet ever_occupied;
    int passes = 0;
  };

  Color to_move() const { return history_.entries().back().to_move; }
  bool is_over() const { return path_.back().passes >= 2; }
  PointSet legal_stones() const;
  void undo();
  template <class Count>
  std::uint64_t sum_over_moves(Count count);

  Rules rules_;
  bool with_passes_;
  std::function<void()> poll_;
  std::uint32_t visits_ = 0;
  History history_;
  std::vector<Node> path_;
};

}  // namespace hoshi::detail::board
