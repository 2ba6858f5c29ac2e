// Plays out what records leave unplayed: the last ko, the neutral points (dame), and the protective
// moves (teire) that filling them forces.
#pragma once

#include <optional>
#include <vector>

#include "hoshi/board.hpp"
#include "hoshi/move.hpp"

namespace hoshi::detail::life {

struct FinishedGame {
  Board board;
  PointSet dead;
  std::vector<Move> moves;  ///< Passes are left out, so the colours need not alternate.
};

/// Plays the finishing moves. Stones keep their status, except those of an open ko. Returns nothing
/// if so much is left to play that a fixed effort cannot read it.
std::optional<FinishedGame> finish_game(const Board& board, Color to_move, const PointSet& dead);

}  // namespace hoshi::detail::life
