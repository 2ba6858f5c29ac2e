// What the layouts show of a game: its last positions, its liberties and its legal moves.
#pragma once

#include <array>
#include <cstddef>

#include "batch/layout_table.hpp"
#include "hoshi/game.hpp"

namespace hoshi::detail::batch {

/// All that the planes and the mask of any layout are made from.
struct PlaneInputs {
  BoardSize size;
  Color to_move = Color::black;
  bool after_pass = false;
  std::array<Stones, max_history> stones;  ///< Now, a move ago, and so on; none before the game.
  PointSet legal;
  PointSet banned;                                ///< The moves that only a ko rule forbids.
  std::array<PointSet, max_liberties> liberties;  ///< Either colour's stones with 1, 2 and 3.
};

/// The game as `to_move` sees it. Stones and liberties that `layout` omits may be empty.
PlaneInputs position_of(const Game& game, Color to_move, Layout layout);

/// Gives the same as position_of() for one position after another of a game, several times as fast.
class PositionTracker {
 public:
  explicit PositionTracker(Layout layout) : layout_(layout) {}

  /// Since the last call the game may have gone on, but nothing may have been taken back.
  const PlaneInputs& at(const Game& game, Color to_move);

 private:
  Layout layout_;
  std::size_t seen_ = 0;  // The number of positions in the game at the last call.
  PlaneInputs position_;
};

}  // namespace hoshi::detail::batch
