// Monte Carlo tree search with RAVE (Gelly and Silver, 2011).
#pragma once

#include <cstdint>

#include "hoshi/search.hpp"

namespace hoshi::detail::search {

/// Which moves the root offers. Without a sensible stone it always offers a pass.
enum class Root : std::uint8_t { stones, stones_and_pass, pass };

/// The tree search itself, for options that have been checked.
SearchResult search_from(Root root, const Game& game, const SearchOptions& options);

}  // namespace hoshi::detail::search
