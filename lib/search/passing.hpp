// Deciding whether the search may pass, must pass or must play on.
#pragma once

#include "search/mcts.hpp"

namespace hoshi::detail::search {

/// Decides whether a pass is due. One that only looks no worse than the other moves would leave the
/// game unfinished, so this is not left to the tree.
Root root_moves(const Game& game, const SearchOptions& options);

}  // namespace hoshi::detail::search
