#include "network/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <string>

namespace hoshi::detail::network {
namespace {

/// Sets the logits of illegal actions to -infinity. Returns whether some logit is then finite, and
/// none is NaN or +infinity. It works on the bits, since the compiler vectorises no test of floats.
bool mask_logits(std::span<const std::uint8_t> legal, std::span<float> logits) {
  constexpr auto exponent = std::bit_cast<std::int32_t>(std::numeric_limits<float>::infinity());
  constexpr auto ruled_out = std::bit_cast<std::int32_t>(-std::numeric_limits<float>::infinity());
  int allowed = 0;
  int finite = 0;
  for (std::size_t action = 0; action < legal.size(); ++action) {
    const std::int32_t keep = -std::int32_t{legal[action]};
    const std::int32_t bits =
        (std::bit_cast<std::int32_t>(logits[action]) & keep) | (ruled_out & ~keep);
    logits[action] = std::bit_cast<float>(bits);
    allowed += bits != ruled_out ? 1 : 0;
    finite += (bits & exponent) != exponent ? 1 : 0;
  }
  return finite > 0 && finite == allowed;
}

bool is_out_of_range(float number) { return !(std::abs(number) <= 1); }

/// Masks the logits of a row, and says what is wrong with it, if anything is.
std::string mask_row(Predictions& predictions, std::span<const std::uint8_t> legal,
                     std::size_t row) {
  const auto& [all_logits, values, scores, all_owners] = predictions;
  if (is_out_of_range(values[row])) return fmt::format("the value {}: use -1 to 1", values[row]);
  if (!scores.empty() && !std::isfinite(scores[row]))
    return fmt::format("the score {}: use a number", scores[row]);

  const std::size_t points = all_owners.size() / values.size();
  const auto owners = std::span(all_owners).subspan(row * points, points);
  // Counting has no early exit, so the compiler can use vectors.
  if (std::ranges::count_if(owners, [](float owner) { return is_out_of_range(owner); }) > 0) {
    const auto bad = std::ranges::find_if(owners, is_out_of_range);
    return fmt::format("point {} the ownership {}: use -1 to 1", bad - owners.begin(), *bad);
  }

  const std::size_t actions = all_logits.size() / values.size();
  const auto logits = std::span(predictions.logits).subspan(row * actions, actions);
  if (mask_logits(legal.subspan(row * actions, actions), logits)) return {};
  const auto bad = std::ranges::find_if(
      logits, [](float logit) { return !(logit <= std::numeric_limits<float>::max()); });
  if (bad == logits.end()) return "every legal action the logit -inf: allow at least the pass";
  return fmt::format("action {} the logit {}: the logits must be numbers, or -inf to rule one out",
                     bad - logits.begin(), *bad);
}

}  // namespace

Result<Predictions> predict(const Evaluator& evaluator, Leaves leaves, int threads) {
  const std::size_t count = leaves.count;
  if (const Network* const network = evaluator.network()) {
    auto answer =
        network->run({count, leaves.size, leaves.planes, leaves.global_features}, threads);
    if (!answer) return answer.error();
    return Predictions{std::move(answer->logits), std::move(answer->values),
                       std::move(answer->scores), std::move(answer->ownership)};
  }

  const std::size_t points = leaves.size.points();
  Predictions answer = evaluator.function()(std::move(leaves));
  if (answer.logits.size() != count * (points + 1) || answer.values.size() != count) {
    return Error{fmt::format(
        "the evaluator gave {} logits and {} values for {} positions: give {} logits and one "
        "value for each",
        answer.logits.size(), answer.values.size(), count, points + 1)};
  }
  if (!answer.scores.empty() && answer.scores.size() != count) {
    return Error{
        fmt::format("the evaluator gave {} scores for {} positions: give one for each, or none",
                    answer.scores.size(), count)};
  }
  if (!answer.ownership.empty() && answer.ownership.size() != count * points) {
    return Error{fmt::format(
        "the evaluator gave an ownership of {} points for {} positions: give {} for each, or none",
        answer.ownership.size(), count, points)};
  }
  return answer;
}

Result<void> mask_and_check(Predictions& predictions, std::span<const std::uint8_t> legal,
                            std::span<const std::uint64_t> games) {
  for (std::size_t row = 0; row < games.size(); ++row) {
    const std::string fault = mask_row(predictions, legal, row);
    if (fault.empty()) continue;
    return Error{fmt::format("in row {} of its batch (game {}), the evaluator gave {}", row,
                             games[row], fault)};
  }
  return {};
}

}  // namespace hoshi::detail::network
