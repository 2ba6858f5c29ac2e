#include "hoshi/search.hpp"

#include <fmt/format.h>

#include "search/mcts.hpp"
#include "search/passing.hpp"

namespace hoshi {

Result<SearchResult> search(const Game& game, const SearchOptions& options) {
  if (options.playouts < 1 || options.playouts > SearchOptions::max_playouts) {
    return Error{fmt::format("invalid number of playouts {}: use 1 to {}", options.playouts,
                             SearchOptions::max_playouts)};
  }
  if (const int most = game.board().size().points();
      options.handicap < 0 || options.handicap > most) {
    return Error{fmt::format("invalid handicap {}: use 0 to {}", options.handicap, most)};
  }
  return detail::search::search_from(detail::search::root_moves(game, options), game, options);
}

}  // namespace hoshi
