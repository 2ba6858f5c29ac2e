// The sampling rule, which defines the game that a key stands for. See docs/reference/playouts.md.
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

/// Plays and returns a uniform choice among the legal stones that neither fill the mover's eye nor
/// are one-stone suicides, or a pass when there is none.
Move play_random_move(Game& game, Sfc16& rng);

/// Plays random moves until two passes end the game or three for each point have been added,
/// and returns them.
std::vector<Move> play_out(Game& game, std::uint64_t key);

}  // namespace hoshi::reference
