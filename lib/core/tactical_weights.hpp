// The weights of the tactical policy, from the text of data/tactical-policy.txt, whose first lines
// give the format.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "hoshi_kernels/tactical_weights.hpp"

namespace hoshi::detail {

using kernels::TacticalWeights;

/// The released weights. They define stream 2, and so never change.
const TacticalWeights& tactical_weights();

/// What the tables hold for a score of 0 in the text.
inline constexpr int pattern_score_bias = TacticalWeights::max_score / 4;
inline constexpr int class_score_bias = TacticalWeights::max_score / 2;

/// It trusts the text, which only the trainer writes.
std::unique_ptr<TacticalWeights> parse_tactical_weights(std::string_view text);

/// The entries that a `shape` or `sides` line sets, one for each symmetry. `words` are those of the
/// line; its score may be missing.
std::vector<std::uint8_t*> pattern_entries(TacticalWeights& weights,
                                           const std::vector<std::string_view>& words);

}  // namespace hoshi::detail
