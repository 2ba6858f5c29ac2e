// The stones of one game and how short of liberties they are, which decides where a stone may go.
#pragma once

#include "stepping/chain_board/grid.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

inline constexpr Side sides[] = {black, white};

inline Side opponent(Side side) { return static_cast<Side>(side ^ 1); }

template <int words>
struct BoardPlanes {
  using Points = Bitboard<words>;
  static constexpr int levels = 3;

  const Points& in_atari() const { return at_most[0]; }

  /// The empty points where a stone is no suicide: those beside an empty point, beside a chain of
  /// its own with a liberty to spare, or beside a chain that it captures.
  Points without_suicide(const BitGrid<words>& grid, Side mover) const {
    return empty & grid.beside(empty | (stones[mover] - in_atari()) |
                               (stones[opponent(mover)] & in_atari()));
  }

  /// The chains of `side` whose only liberty is this point.
  Points in_atari_at(const BitGrid<words>& grid, long point, Side side) const {
    return grid.flood(grid.cross(point), stones[side] & in_atari());
  }

  struct BySide {
    Points of[2];
  };

  Points stones[2];
  Points empty;
  Points at_most[levels];  ///< The stones whose chains have at most 1, 2 and 3 liberties.
};

}  // namespace hoshi::kernels::HOSHI_TARGET
