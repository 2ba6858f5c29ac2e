// The training labels that a record gives: its result, score and final ownership.
#pragma once

#include <string_view>
#include <vector>

#include "dataset/shard.hpp"
#include "hoshi/record.hpp"

namespace hoshi::detail::dataset {

/// From Black's side.
struct RecordedResult {
  float result = unknown;
  float score = unknown;
};

/// Reads a result as SGF spells it: "B+3.5", "W+Resign", "B+", "0" or "Draw". Others are unknown.
RecordedResult read_result(std::string_view text);

/// The owner of each point, from Black's side; empty if that is not known. It is known for a
/// counted game that marks its territory, or whose last position counts to the recorded `score`.
std::vector<float> final_ownership(const Record& record, float score, bool estimate_dead);

}  // namespace hoshi::detail::dataset
