// The way from a search's leaves to an evaluator and back.
#pragma once

#include <functional>
#include <span>

#include "hoshi/gumbel.hpp"
#include "search/gumbel_tree.hpp"

namespace hoshi::detail::search {

/// Writes the leaves of some trees of one size, tree after tree.
Leaves encode_leaves(std::span<GumbelTree* const> trees, Layout layout, int threads);

/// Asks the evaluator, in calls of exactly `options.batch_size` rows unless that is 0. A short call
/// repeats its last row. Fails for an answer with an array of the wrong length.
Result<Predictions> predict(const Evaluator& evaluator, Leaves leaves, const GumbelOptions& options,
                            bool ownership_wanted);

/// Runs `job` for each of `count` trees, on as many of the threads as are worth starting.
void for_each_tree(int threads, std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace hoshi::detail::search
