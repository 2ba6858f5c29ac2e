#include "hoshi/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "search/alternating_game.hpp"

namespace hoshi {

GumbelOptions gumbel_options(int playouts) {
  return {.simulations = std::clamp(playouts, 1, GumbelOptions::max_simulations),
          .considered = std::clamp(playouts / 4, 2, GumbelOptions().considered),
          .noise = 0.2};
}

Result<SearchResult> search(const Game& game, const SearchOptions& options) {
  if (options.playouts < 1 || options.playouts > SearchOptions::max_playouts) {
    return Error{fmt::format("invalid number of playouts {}: use 1 to {}", options.playouts,
                             SearchOptions::max_playouts)};
  }
  const detail::search::AlternatingGame searched(game, options.to_move.value_or(game.to_move()));
  const GumbelRoot root{&searched.game(), 0, options.komi, options.handicap, searched.excluded()};
  // The evaluation of the position itself is the first of the playouts.
  GumbelOptions gumbel = gumbel_options(options.playouts - 1);
  gumbel.capture_dead = options.capture_dead;
  gumbel.seed = options.seed;
  gumbel.threads = 1;
  gumbel.on_progress = [&](std::uint64_t simulations, std::uint64_t) {
    return !options.on_progress || options.on_progress(simulations + 1, options.playouts);
  };
  const auto choices = gumbel_search({&root, 1}, options.network, gumbel);
  if (!choices) return choices.error();

  const GumbelChoice& choice = choices->front();
  SearchResult result{.move = choice.move,
                      .visits = choice.visits,
                      .win_rate = (choice.value + 1.0) / 2,
                      .interrupted = choice.interrupted};
  if (options.playouts > 1)
    ++result.visits[action_of(Layout::hoshi, game.board().size(), result.move.point)];
  result.playouts = std::accumulate(result.visits.begin(), result.visits.end(), 0);
  if (options.ownership) {
    Game after = searched.game();
    if (choice.move.point) static_cast<void>(after.play(choice.move));
    GameBatch batch = *GameBatch::from_games({&after, 1})->with_handicaps({&options.handicap, 1});
    if (options.komi) batch = *batch.with_komi({&*options.komi, 1});
    result.ownership = options.network.evaluate(batch, 1)->ownership;
  }
  return result;
}

}  // namespace hoshi
