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

bool is_candidate(const life::PatternBoard& position, Color color, Point point,
                  SuicideRule suicide) {
  const SuicideRule useful = suicide == SuicideRule::any ? SuicideRule::multi_stone : suicide;
  return !position.around(point).is_eye_of(color) &&
         position.board().check(color, point, useful) == Verdict::legal;
}

Move uniform_move(const Game& game, Color color, Random& random) {
  const life::PatternBoard position(game.board());
  const auto allowed = [&](Point point) {
    return is_candidate(position, color, point, game.rules().suicide);
  };
  return {color, draw_among(game.legal_moves(color), allowed, random)};
}

}  // namespace hoshi::detail::search
