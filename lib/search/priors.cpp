#include "search/priors.hpp"

#include <algorithm>

#include "life/playouts/policy.hpp"
#include "life/playouts/tactics.hpp"
#include "score/regions.hpp"
#include "search/ladder.hpp"

namespace hoshi::detail::search {
namespace {

constexpr float won = 1;
constexpr float lost = 0;

// The weight of each heuristic, in playouts.
constexpr life::Mean even{5, 10};
constexpr float one_stone = 15;
constexpr float many_stones = 30;
constexpr float ladder = 15;
constexpr float self_atari = 10;
constexpr float bad_move = 20;
constexpr float shape = 10;
constexpr float opening = 15;
constexpr std::array<float, 3> answer{16, 14, 6};  // By the distance from the last move.

}  // namespace

Priors::Priors(const life::PatternBoard& position, Color color, std::optional<Point> last)
    : position_(position), color_(color) {
  const PointSet all = PointSet::all(position.board().size());
  const Stones& stones = position.board().stones();
  near_stones_ =
      scoring::dilate(scoring::dilate(scoring::dilate(stones.black | stones.white, all), all), all);
  if (!last) return;
  PointSet reached{*last};
  for (PointSet& ring : near_last_) {
    reached |= scoring::flood(reached & stones.black, stones.black) |
               scoring::flood(reached & stones.white, stones.white);
    ring = reached = scoring::dilate(reached, all);
  }
}

life::Mean Priors::of(Point point) const {
  life::Mean prior = even;
  if (!life::is_sensible(position_, color_, point)) {
    prior.add(lost, bad_move);
    return prior;
  }
  add_tactics(point, prior);
  add_place(point, prior);
  return prior;
}

void Priors::add_tactics(Point point, life::Mean& prior) const {
  const life::Pattern pattern = position_.around(point);
  const auto worth = [&](Point stone) {
    return position_.around(stone).sides(position_.at(stone)) == 0 ? one_stone : many_stones;
  };
  float captured = 0;
  bool chases = false;
  for (const int side : pattern.sides_with(life::content_of(opponent(color_)))) {
    const Point stone = life::step(point, side);
    const int liberties = position_.board().liberties(stone);
    if (liberties == 1) captured = std::max(captured, worth(stone));
    chases = chases || (liberties == 2 && starts_ladder(position_, stone, point));
  }
  prior.add(won, captured + (chases ? ladder : 0));
  if (captured == 0 && life::liberties_after(position_, color_, point, 2) < 2) {
    return prior.add(lost, self_atari);
  }
  for (const int side : pattern.sides_with(life::content_of(color_))) {
    const Point stone = life::step(point, side);
    if (position_.board().liberties(stone) != 1) continue;
    if (runs_into_ladder(position_, stone, point)) return prior.add(lost, ladder);
    prior.add(won, worth(stone));
    break;
  }
  if (pattern.is_urgent()) prior.add(won, shape);
}

void Priors::add_place(Point point, life::Mean& prior) const {
  for (std::size_t steps = 0; steps < near_last_.size(); ++steps) {
    if (!near_last_[steps].contains(point)) continue;
    prior.add(won, answer[steps]);
    break;
  }
  if (near_stones_.contains(point)) return;
  const BoardSize size = position_.board().size();
  const int line = std::min({point.column() + 1, point.row() + 1, size.columns() - point.column(),
                             size.rows() - point.row()});
  if (line <= 4) prior.add(line <= 2 ? lost : won, opening);
}

}  // namespace hoshi::detail::search
