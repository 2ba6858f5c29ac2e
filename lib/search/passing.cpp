#include "search/passing.hpp"

#include <algorithm>

#include "hoshi/area.hpp"
#include "life/ownership.hpp"
#include "life/playouts/policy.hpp"

namespace hoshi::detail::search {
namespace {

using Areas = ByColor<PointSet>;

life::Ownership ownership_after_pass(const life::PatternBoard& position, Color passer,
                                     Random random) {
  constexpr int playouts = 48;
  const BoardSize size = position.board().size();
  life::Ownership ownership(size);
  while (ownership.count() < playouts) {
    life::PatternBoard end = position;
    end.pass();
    life::play_out(end, opponent(passer), random);
    ownership.add(end, PointSet::all(size));
  }
  return ownership;
}

Areas areas_without_dead(const Board& board, const life::Ownership& ownership) {
  Stones living = board.stones();
  for (const Color color : {Color::black, Color::white}) {
    for (const Point stone : board.stones()[color]) {
      if (life::sign(color) * ownership.at(stone) < 0) living[color].erase(stone);
    }
  }
  return count_area(board.size(), {&living, 1})->front().owned;
}

/// Whether the mover can still play on a point that is nobody's.
bool is_open(const life::PatternBoard& position, Color mover, const Areas& areas) {
  const PointSet neutral = position.board().empty_points() - areas.black - areas.white;
  return std::any_of(neutral.begin(), neutral.end(), [&](Point point) {
    return life::is_sensible(position, mover, point) || position.board().ko_point(mover) == point;
  });
}

/// Whether each colour keeps each of its points nine times in ten, given Black's `lead` on each.
template <class Lead>
bool are_kept(const Areas& areas, Lead lead) {
  constexpr double sure = 0.8;
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : areas[color]) {
      if (life::sign(color) * static_cast<double>(lead(point)) < sure) return false;
    }
  }
  return true;
}

/// Playouts miss a single move that saves or kills, so a short search looks for one.
bool withstand_search(const Areas& areas, Color first, const Game& game,
                      const SearchOptions& options) {
  const SearchResult found = search_from(Root::stones, game,
                                         {.komi = options.komi,
                                          .handicap = options.handicap,
                                          .to_move = first,
                                          .playouts = std::clamp(options.playouts, 100, 1000),
                                          .seed = options.seed,
                                          .capture_dead = false,
                                          .ownership = true});
  return are_kept(areas,
                  [&](Point point) { return found.ownership[game.board().size().index(point)]; });
}

}  // namespace

Root root_moves(const Game& game, const SearchOptions& options) {
  const Color mover = options.to_move.value_or(game.to_move());
  const life::PatternBoard position(game.board());
  Areas areas = count_area(game.board()).owned;
  if (options.capture_dead && is_open(position, mover, areas)) return Root::stones;

  const life::Ownership ownership =
      ownership_after_pass(position, mover, Random(key_of(~options.seed, game.moves().size())));
  if (!options.capture_dead) areas = areas_without_dead(game.board(), ownership);
  if (is_open(position, mover, areas)) return Root::stones;

  if (are_kept(areas, [&](Point point) { return ownership.at(point); }) &&
      withstand_search(areas, mover, game, options) &&
      withstand_search(areas, opponent(mover), game, options)) {
    return Root::pass;
  }
  // While dead stones are being captured both sides play on, which keeps a territory count fair.
  const bool stones_cost = game.rules().counting != Counting::area && !options.capture_dead;
  return stones_cost ? Root::stones_and_pass : Root::stones;
}

}  // namespace hoshi::detail::search
