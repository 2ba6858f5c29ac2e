// Plays the games of a run on several threads.
#pragma once

#include "hoshi_kernels/kernels.hpp"
#include "playout/partial_result.hpp"

namespace hoshi::detail::playout {

/// Plays the games on the back end that the options name.
Result<PartialResult> play(const PlayoutConfig& config);

/// playout() on the given kernels, or on the reference if they are null.
Result<PlayoutReport> playout_on(const kernels::Table* kernels, const PlayoutOptions& options);

}  // namespace hoshi::detail::playout
