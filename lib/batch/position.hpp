// What the layouts show of a game: its last positions, its liberties and its legal moves.
#pragma once

#include <array>
#include <cstddef>

#include "batch/layout_table.hpp"
#include "hoshi/game.hpp"

namespace hoshi::detail::batch {

/// All that the planes and the mask of any layout are made from.
struct Position {
  BoardSize size;
  Color to_move = Color::black;
  bool after_pass = false;
  std::array<Stones, max_history> stones;  ///< Now, a move ago, and so on; none before the game.
  PointSet legal;
  PointSet banned;                                ///< By ko or superko alone.
  std::array<PointSet, max_liberties> liberties;  ///< Either colour's stones with 1, 2 and 3.
};

/// The game as `to_move` sees it. What `layout` does not show may be left empty, but for `legal`.
Position position_of(const Game& game, Color to_move, Layout layout);

/// Gives the same as position_of() for one position after another of a game, several times as fast.
class PositionTracker {
 public:
  explicit PositionTracker(Layout layout) : layout_(layout) {}

  /// Since the last call the game may have gone on, but nothing may have been taken back.
  const Position& at(const Game& game, Color to_move);

 private:
  void find_legal_moves(const Game& game);

  Layout layout_;
  std::size_t seen_ = 0;  // Entries of the game's history.
  Position position_;
};

}  // namespace hoshi::detail::batch
