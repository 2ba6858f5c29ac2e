// Plays out what records leave unplayed: the last ko, the neutral points (dame), and the protective
// moves (teire) that filling them forces.
#pragma once

#include <vector>

#include "hoshi/board.hpp"
#include "hoshi/move.hpp"

namespace hoshi::detail::life {

struct FinishedGame {
  Board board;
  PointSet dead;
  std::vector<Move> moves;  ///< Without the passes, so the colours need not alternate.
};

/// Stones keep their status, but for those of an open ko.
FinishedGame finish_game(const Board& board, Color to_move, const PointSet& dead);

}  // namespace hoshi::detail::life
