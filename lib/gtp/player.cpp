#include "gtp/player.hpp"

#include <algorithm>
#include <cmath>

#include "life/removal.hpp"
#include "search/uniform.hpp"

namespace hoshi::detail::gtp {
namespace {

/// Whether to resign: never on few playouts, nor early, when a handicap makes any game look lost.
bool is_hopeless(const Game& game, const SearchResult& found, double resign_below) {
  constexpr int fewest_playouts = 200;
  return found.win_rate < resign_below && found.playouts >= fewest_playouts &&
         !found.move.is_pass() && 3 * std::ssize(game.moves()) >= game.board().size().points();
}

}  // namespace

Komi equivalent_komi(double points) {
  const double between = std::floor(points) == points ? points : std::floor(points) + 0.5;
  return *Komi::of(std::clamp<double>(between, -Komi::limit, Komi::limit));
}

std::optional<Move> decide(const Game& game, const Situation& situation,
                           const PlayerOptions& options, Random& random) {
  if (options.choose) return options.choose(game, situation);
  if (!options.searches) return search::uniform_move(game, situation.color, random);
  const SearchResult found = *hoshi::search(
      game,
      {.komi = situation.komi ? std::optional(equivalent_komi(*situation.komi)) : std::nullopt,
       .handicap = situation.handicap,
       .to_move = situation.color,
       .playouts = options.playouts,
       .seed = random.next(),
       .policy = options.playout_policy,
       .capture_dead = situation.cleans_up || !life::removes_dead_stones(game.rules()),
       .stop_early = true,
       .on_progress = [&](auto, auto) { return !situation.deadline.has_passed(); }});
  if (!situation.cleans_up && is_hopeless(game, found, options.resign_below)) return std::nullopt;
  return found.move;
}

}  // namespace hoshi::detail::gtp
