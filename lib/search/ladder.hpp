// Reading ladders.
#pragma once

#include "life/playouts/pattern_board.hpp"

namespace hoshi::detail::search {

/// Whether a stone on `atari`, one of the two liberties of the chain on `target`, captures that
/// chain by ataris alone. Only the main line is read.
bool starts_ladder(const life::PatternBoard& position, Point target, Point atari);

/// Whether the chain on `target` is lost to a ladder if it extends to `escape`, its last liberty.
bool runs_into_ladder(const life::PatternBoard& position, Point target, Point escape);

}  // namespace hoshi::detail::search
