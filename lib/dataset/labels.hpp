// The result, the score and the ownership that an export teaches: a record's own, or estimates.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "dataset/replayed_game.hpp"
#include "dataset/targets.hpp"
#include "hoshi/evaluator.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/record.hpp"

namespace hoshi::detail::dataset {

/// The result that a record gives, from Black's side.
struct RecordedResult {
  float result = unknown;
  float score = unknown;
};

/// parse_game_result() as labels.
RecordedResult read_result(std::string_view text);

/// The owner of each point, from Black's side; empty if that is not known. It is known for a
/// counted game that marks its territory, or whose last position counts to the recorded `score`.
std::vector<float> final_ownership(const Record& record, float score, bool estimate_dead);

/// The mean owner of each point in playouts from the last position of a game.
std::vector<float> playout_ownership(const ReplayedGame& game, int playouts, PlayoutPolicy policy,
                                     std::uint64_t seed);

/// What an evaluator says of a position, from Black's side and in reading order.
struct Estimate {
  float result = unknown;
  float score = unknown;
  std::vector<float> ownership;
};

/// Evaluates some positions of the game with this number. A function sees them in the `layout`, and
/// in calls of exactly `batch_size` rows if that is above 0. Throws BadResult for a bad answer.
std::vector<Estimate> estimate(const ReplayedGame& game, std::uint64_t number,
                               std::span<const int> positions, const Evaluator& evaluator,
                               Layout layout = Layout::katago, int batch_size = 0);

}  // namespace hoshi::detail::dataset
