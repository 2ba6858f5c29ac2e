// The player that searches.
#pragma once

#include "play/player.hpp"

namespace hoshi::detail::play {

std::unique_ptr<Player> make_search_player(const SearchPlayer& options, const Resources& resources);

}  // namespace hoshi::detail::play
