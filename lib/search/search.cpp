#include "hoshi/search.hpp"

#include <fmt/format.h>

#include <array>

#include "core/text.hpp"
#include "search/mcts.hpp"
#include "search/passing.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 2> playout_policy_names{"uniform", "tactical"};

}  // namespace

std::string_view name(PlayoutPolicy policy) {
  return playout_policy_names[static_cast<std::size_t>(policy)];
}

Result<PlayoutPolicy> parse_playout_policy(std::string_view text) {
  return detail::parse_name<PlayoutPolicy>("playout policy", playout_policy_names, text);
}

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
