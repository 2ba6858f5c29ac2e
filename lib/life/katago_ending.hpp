// The end of a game under KataGo's rules, which need no judgement of life and death.
#pragma once

#include <span>

#include "hoshi/game.hpp"
#include "hoshi/score.hpp"

namespace hoshi::detail::life {

/// The stones in the opponent's pass-alive territory, which are dead without being captured.
PointSet stones_in_pass_alive_territory(const Board& board);

/// The last position of a game, with what the cleanup phases add to its count. If the game
/// `is_played_out`, the ending has its dead stones too. `passes_for_ko` are indices of its moves.
Ending katago_ending(const Game& game, std::span<const int> passes_for_ko);

}  // namespace hoshi::detail::life
