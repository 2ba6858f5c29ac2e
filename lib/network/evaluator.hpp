// Calls an evaluator, and checks its answer.
#pragma once

#include <cstdint>
#include <span>

#include "hoshi/evaluator.hpp"
#include "hoshi/result.hpp"

namespace hoshi::detail::network {

/// A Network needs the `katago` layout, and runs on `threads`. Fails for an answer with an array of
/// the wrong length.
Result<Predictions> predict(const Evaluator& evaluator, Leaves leaves, int threads);

/// Sets the logits of illegal actions to -infinity, and fails for a number that is out of range.
/// `games` has the number of each row's game, and rows after those are ignored.
Result<void> mask_and_check(Predictions& predictions, std::span<const std::uint8_t> legal,
                            std::span<const std::uint64_t> games);

}  // namespace hoshi::detail::network
