// The uniform policy: any legal stone that neither fills the mover's eye nor is a one-stone
// suicide.
#pragma once

#include <optional>

#include "core/random.hpp"
#include "hoshi/game.hpp"
#include "mcts/pattern_board.hpp"

namespace hoshi::detail::search {

/// Whether the policy may play on an empty point, superko aside.
bool is_candidate(const mcts::PatternBoard& position, Color color, Point point,
                  SuicideRule suicide);

/// One of the candidates, each with the same chance; nothing if there is none.
std::optional<Point> uniform_move(const mcts::PatternBoard& position, Color color,
                                  SuicideRule suicide, Random& random);

/// The same under the game's ko rule.
Move uniform_move(const Game& game, Color color, Random& random);

}  // namespace hoshi::detail::search
