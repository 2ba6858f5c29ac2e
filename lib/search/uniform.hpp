// The uniform policy: any legal stone that neither fills the mover's eye nor is a one-stone
// suicide.
#pragma once

#include "core/random.hpp"
#include "hoshi/game.hpp"

namespace hoshi::detail::search {

/// Draws one such stone, each with the same chance. Passes if there is none.
Move uniform_move(const Game& game, Color color, Random& random);

}  // namespace hoshi::detail::search
