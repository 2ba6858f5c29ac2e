// The weights of the tactical policy as text. docs/reference/tactical-policy.md gives the format.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "hoshi/result.hpp"
#include "hoshi_kernels/tactical_weights.hpp"

namespace hoshi::detail {

using kernels::TacticalWeights;

/// Returns the weights of data/tactical-policy.txt. They define stream 4, and so never change.
const TacticalWeights& tactical_weights();

/// Reads the text of a file of weights. An error names the line.
Result<std::shared_ptr<const TacticalWeights>> parse_tactical_weights(std::string_view text);
std::string to_text(const TacticalWeights& weights);
/// Stored parts of a run name their weights by this, so it never changes.
std::uint64_t hash_of(const TacticalWeights& weights);

/// Derives `shape_scores` from `pair_scores`.
void sum_shape_scores(TacticalWeights& weights);

}  // namespace hoshi::detail
