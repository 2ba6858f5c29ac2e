// Gives an evaluator batches of one shape.
#pragma once

#include "hoshi/gumbel.hpp"

namespace hoshi::detail::search {

/// Calls `evaluator`, which must outlive the result, with exactly `batch_size` rows each time, or
/// with any number for 0. A short batch repeats its last row. An answer of the wrong length is
/// passed on as an empty one.
Evaluator with_batch_size(const Evaluator& evaluator, int batch_size);

}  // namespace hoshi::detail::search
