// The uniform policy: any legal stone that neither fills the mover's eye nor is a one-stone
// suicide.
#pragma once

#include "core/random.hpp"
#include "hoshi/game.hpp"
#include "life/playouts/pattern_board.hpp"

namespace hoshi::detail::search {

/// Whether the policy may play on an empty point, superko aside.
bool is_candidate(const life::PatternBoard& position, Color color, Point point,
                  SuicideRule suicide);

/// One of the candidates that the game's ko rule allows, each with the same chance, or a pass.
Move uniform_move(const Game& game, Color color, Random& random);

}  // namespace hoshi::detail::search
