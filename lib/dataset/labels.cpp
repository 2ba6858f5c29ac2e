#include "dataset/labels.hpp"

#include <cmath>

#include "hoshi/record_score.hpp"
#include "hoshi/rollout.hpp"
#include "io/game_result.hpp"

namespace hoshi::detail::dataset {

RecordedResult read_result(std::string_view text) {
  const io::GameResult result = io::parse_game_result(text);
  if (!result.winner && !result.score) return {};
  return {!result.winner                  ? 0.0F
          : result.winner == Color::black ? 1.0F
                                          : -1.0F,
          static_cast<float>(result.score.value_or(unknown))};
}

std::vector<float> final_ownership(const Record& record, float score, bool estimate_dead) {
  if (std::isnan(score)) return {};
  const bool marked = !record.territory.black.empty() || !record.territory.white.empty();
  const auto count_with = [&](DeadStones dead) -> std::optional<ByColor<PointSet>> {
    const Result<RecordScore> count = hoshi::score(record, score_options(record), {dead});
    if (!count || !(marked || count->score.margin == score)) return std::nullopt;
    return count->score.owned;
  };
  auto owned = count_with(marked ? DeadStones::marked : DeadStones::none);
  if (!owned && estimate_dead) owned = count_with(DeadStones::automatic);
  if (!owned) return {};

  std::vector<float> ownership(record.size.points());
  for (const Point point : owned->black) ownership[record.size.index(point)] = 1;
  for (const Point point : owned->white) ownership[record.size.index(point)] = -1;
  return ownership;
}

std::vector<float> playout_ownership(const Record& record, int playouts, PlayoutPolicy policy,
                                     std::uint64_t seed) {
  // Playouts start from the bare board, as a game that two passes ended would keep its dead stones.
  const Game game = *replay(record, record.rules.value());
  const Color to_move = game.to_move();
  const GameBatch last =
      *GameBatch::from_boards(record.size, {&game.board().stones(), 1}, {&to_move, 1});
  return rollout(last, {.playouts = playouts,
                        .policy = policy,
                        .seed = seed,
                        .ownership = true,
                        .threads = 1})
      ->ownership;
}

Evaluation evaluate(const Network& network, const Game& game, Color mover, const Record& record) {
  const bool has_its_turn = game.to_move() == mover && !game.is_over();
  const Game shown = has_its_turn ? game : Game(game.board(), mover, game.rules());
  const int handicap = std::min(record.handicap, record.size.points());
  return *network.evaluate(*GameBatch::from_games({&shown, 1})
                                ->with_komi({&record.komi.value(), 1})
                                ->with_handicaps({&handicap, 1}),
                           1);
}

}  // namespace hoshi::detail::dataset
