#include "dataset/labels.hpp"

#include <algorithm>
#include <cmath>

#include "hoshi/record_score.hpp"
#include "hoshi/rollout.hpp"
#include "io/game_result.hpp"
#include "network/evaluator.hpp"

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

std::vector<float> playout_ownership(const ReplayedGame& game, int playouts, PlayoutPolicy policy,
                                     std::uint64_t seed) {
  // Playouts start from the bare board under the default rules, as they cannot follow every rule
  // set.
  const Stones stones = game.stones(game.length());
  const Color to_move = game.mover(game.length());
  const GameBatch last = *GameBatch::from_boards(game.terms().size, {&stones, 1}, {&to_move, 1});
  return rollout(last, {.playouts = playouts,
                        .policy = policy,
                        .seed = seed,
                        .ownership = true,
                        .threads = 1})
      ->ownership;
}

std::vector<Estimate> estimate(const ReplayedGame& game, std::uint64_t number,
                               std::span<const int> positions, const Evaluator& evaluator,
                               Layout layout, int batch_size) {
  constexpr std::size_t default_batch_size = 256;
  if (evaluator.network() != nullptr) {
    layout = Layout::katago;
    batch_size = 0;
  }
  const BoardSize size = game.terms().size;
  std::vector<Estimate> estimates;
  while (!positions.empty()) {
    const std::span part = positions.first(
        std::min<std::size_t>(positions.size(), batch_size > 0 ? batch_size : default_batch_size));
    positions = positions.subspan(part.size());
    std::vector<int> filled(part.begin(), part.end());
    if (batch_size > 0) filled.resize(batch_size, part.back());
    Leaves leaves;
    game.observe(filled, layout, leaves, true);
    const std::vector<std::uint8_t> legal = leaves.legal;
    Predictions answer = *network::predict(evaluator, std::move(leaves), 1);
    network::mask_and_check(answer, legal, std::vector(part.size(), number)).value();

    for (std::size_t row = 0; row < part.size(); ++row) {
      const Color mover = game.mover(part[row]);
      Estimate& one = estimates.emplace_back(Estimate{for_mover(answer.values[row], mover)});
      if (!answer.scores.empty()) one.score = for_mover(answer.scores[row], mover);
      for (int index = 0; index < size.points() && !answer.ownership.empty(); ++index) {
        const int action = action_of(layout, size, size.point(index));
        one.ownership.push_back(for_mover(answer.ownership[row * size.points() + action], mover));
      }
    }
  }
  return estimates;
}

}  // namespace hoshi::detail::dataset
