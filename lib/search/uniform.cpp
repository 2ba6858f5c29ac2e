#include "search/uniform.hpp"

#include <algorithm>

namespace hoshi::detail::search {
namespace {

template <class Points, class Allowed>
std::optional<Point> draw_among(const Points& points, Allowed allowed, Random& random) {
  const auto count = std::count_if(points.begin(), points.end(), allowed);
  if (count == 0) return std::nullopt;
  std::uint64_t rank = random.below(count);
  return *std::find_if(points.begin(), points.end(),
                       [&](Point point) { return allowed(point) && rank-- == 0; });
}

}  // namespace

bool is_candidate(const mcts::PatternBoard& position, Color color, Point point,
                  SuicideRule suicide) {
  const SuicideRule useful = suicide == SuicideRule::any ? SuicideRule::multi_stone : suicide;
  return !position.around(point).is_eye_of(color) &&
         position.board().check(color, point, useful) == Verdict::legal;
}

std::optional<Point> uniform_move(const mcts::PatternBoard& position, Color color,
                                  SuicideRule suicide, Random& random) {
  const auto allowed = [&](Point point) { return is_candidate(position, color, point, suicide); };
  const std::span<const Point> empty_points = position.empty_points();
  // Until late in a game, a few blind draws spare the count.
  constexpr int blind_draws = 4;
  for (int draws = 0; draws < blind_draws && !empty_points.empty(); ++draws) {
    const Point point = empty_points[random.below(empty_points.size())];
    if (allowed(point)) return point;
  }
  return draw_among(empty_points, allowed, random);
}

Move uniform_move(const Game& game, Color color, Random& random) {
  const mcts::PatternBoard position(game.board());
  const auto allowed = [&](Point point) {
    return is_candidate(position, color, point, game.rules().suicide);
  };
  return {color, draw_among(game.legal_moves(color), allowed, random)};
}

}  // namespace hoshi::detail::search
