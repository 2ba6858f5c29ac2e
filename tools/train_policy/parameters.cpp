#include "parameters.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hoshi::train {
namespace {

using kernels::shape_cells;
using kernels::shape_pairs;

constexpr int row_length = 16;
/// A weight doubles with every eight points of score.
constexpr float points_per_log_odds = 8 / std::numbers::ln2_v<float>;
/// A cell is in six pairs, which all move together.
constexpr float pair_rate = 0.4F;

/// Returns the slopes of `pair_scores`. A shape counts for its mirror image too, which swaps cells
/// 0 and 1, 2 and 3, and 4 and 5.
std::vector<float> pair_slopes(const Gradient& gradient) {
  std::vector<float> slopes(2 * shape_pairs * row_length);
  for (int index = 0; index < std::ssize(gradient.shapes); ++index) {
    if (gradient.shapes[index] == 0) continue;
    const bool is_white = index >= 2 * Gradient::shape_count;
    const int corner = index / Gradient::shape_count % 2;
    for (const int mirror : {0, 1}) {
      const auto state = [&](int i) {
        const int cell = index >> 2 * (i < 6 ? i ^ mirror : i) & 3;
        return is_white && (cell == 1 || cell == 2) ? 3 - cell : cell;
      };
      for (int i = 0, pair = corner * shape_pairs; i < shape_cells; ++i) {
        for (int j = 0; j < i; ++j)
          slopes[row_length * pair++ + 4 * state(i) + state(j)] += gradient.shapes[index];
      }
    }
  }
  return slopes;
}

/// Returns a number of a table, counted row after row.
template <class Table>
auto& entry(Table* rows, std::size_t index) {
  return rows[index / row_length][index % row_length];
}

auto& pair_entry(detail::TacticalWeights& weights, std::size_t index) {
  constexpr int each = shape_pairs * row_length;
  return entry(weights.pair_scores[index / each], index % each);
}

std::int8_t rounded_score(float& score, int lowest) {
  score = std::clamp(score, static_cast<float>(lowest), 127.0F);
  return static_cast<std::int8_t>(std::lround(score));
}

}  // namespace

Parameters::Parameters(const detail::TacticalWeights& start)
    : weights_(start),
      pairs_(sizeof start.pair_scores),
      contexts_(sizeof start.context_scores),
      acceptance_(sizeof start.acceptance) {
  for (std::size_t i = 0; i < pairs_.size(); ++i) pairs_[i].value = pair_entry(weights_, i);
  for (std::size_t i = 0; i < contexts_.size(); ++i)
    contexts_[i].value = entry(start.context_scores, i);
  for (std::size_t i = 0; i < acceptance_.size(); ++i) {
    const float times = std::min<float>(entry(start.acceptance, i), 254) + 1;
    acceptance_[i].value = std::log(times / (256 - times));
  }
}

void Parameters::descend(const Gradient& gradient, float rate) {
  ++steps_;
  const std::vector<float> slopes = pair_slopes(gradient);
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    move(pairs_[i], slopes[i], rate * points_per_log_odds * pair_rate);
    pair_entry(weights_, i) = rounded_score(pairs_[i].value, kernels::no_score);
  }
  for (std::size_t i = 0; i < contexts_.size(); ++i) {
    move(contexts_[i], gradient.contexts[i], rate * points_per_log_odds);
    entry(weights_.context_scores, i) =
        rounded_score(contexts_[i].value, kernels::least_score_of_anywhere);
  }
  for (std::size_t i = 0; i < acceptance_.size(); ++i) {
    float& log_odds = acceptance_[i].value;
    move(acceptance_[i], gradient.acceptance[i], 2 * rate);
    log_odds = std::clamp(log_odds, -5.5F, 5.5F);  // A chance of 0 or 1 would have no slope.
    entry(weights_.acceptance, i) =
        static_cast<std::uint8_t>(std::lround(256 / (1 + std::exp(-log_odds))) - 1);
  }
  detail::sum_shape_scores(weights_);
}

void Parameters::move(Parameter& parameter, float slope, float rate) const {
  constexpr float slope_decay = 0.9F;
  constexpr float square_decay = 0.999F;
  parameter.slope = std::lerp(slope, parameter.slope, slope_decay);
  parameter.square = std::lerp(slope * slope, parameter.square, square_decay);
  const float mean_square =
      parameter.square / (1 - std::pow(square_decay, static_cast<float>(steps_)));
  parameter.value -= rate * parameter.slope / (std::sqrt(mean_square) + 1e-6F);
}

}  // namespace hoshi::train
