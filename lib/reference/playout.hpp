// The uniform policy, and its stream 1. See docs/reference/playouts.md.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/game.hpp"

namespace hoshi::reference {

/// A game's random numbers: the SFC16 generator, whose state is the game's key.
class Sfc16 {
 public:
  explicit Sfc16(std::uint64_t key);

  std::uint16_t next();
  /// Exactly uniform from 0 to `count` - 1, for a `count` from 1 to 65,535.
  int below(int count);

 private:
  std::uint16_t a_, b_, c_, counter_;
};

/// Whether a point is an eye that `color` does not fill in a playout.
bool is_eye(const Grid& grid, Point point, Color color);

/// Plays a stone of the player to move, unless it fills that player's eye, is illegal, or is a
/// one-stone suicide. Returns whether it did.
bool try_play(Game& game, Point point);

/// Plays and returns a uniform choice among the legal stones that neither fill the mover's eye nor
/// are one-stone suicides, or a pass when there is none.
Move play_random_move(Game& game, Sfc16& rng);

/// Calls `play_move()` until two passes end the game or `max_moves` have been added, and returns
/// the moves. Without a `max_moves` it stops at three for each point.
template <class PlayMove>
std::vector<Move> play_to_end(const Game& game, int max_moves, PlayMove play_move) {
  const std::size_t cap = max_moves != 0 ? max_moves : 3 * game.now().grid.size().points();
  std::vector<Move> moves;
  moves.reserve(cap);
  while (!game.is_over() && moves.size() < cap) moves.push_back(play_move());
  return moves;
}

/// Plays random moves to the end, and returns them.
std::vector<Move> play_out(Game& game, std::uint64_t key, int max_moves = 0);

}  // namespace hoshi::reference
