// Tactical reading at the end of a game: whether one side, moving first, could capture stones that
// count as alive.
#pragma once

#include <optional>

#include "hoshi/board.hpp"

namespace hoshi::detail::life {

/// The moves that the finishing of one game may still read. It is counted in moves, not in time, so
/// that the answer depends on the position alone.
struct Effort {
  int moves_left;

  bool is_spent() const { return moves_left <= 0; }
};

struct Threat {
  Point move;        ///< The attacker's first move.
  PointSet victims;  ///< The stones that fall in one line of play.
};

/// A way for `attacker` to capture some of the `targets`, starting on the chains at `focus`. It
/// reads ataris, throw-ins, ladders and short capturing races, and gives up beyond a fixed effort.
std::optional<Threat> find_capture(const Board& board, Color attacker, const PointSet& targets,
                                   const PointSet& focus, Effort& effort);

/// A move after which some of the attacker's `dead` stones could no longer be captured, as the
/// `targets` round them would run out of liberties first.
std::optional<Threat> find_seki(const Board& board, Color attacker, const PointSet& targets,
                                const PointSet& dead, const PointSet& focus, Effort& effort);

/// The whole chains of `stones` that have at most `liberties` liberties.
PointSet weak_stones(const Board& board, const PointSet& stones, int liberties);

}  // namespace hoshi::detail::life
