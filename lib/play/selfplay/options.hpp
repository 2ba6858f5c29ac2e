// The checks and defaults of SelfplayOptions.
#pragma once

#include "hoshi/selfplay.hpp"

namespace hoshi::detail::selfplay {

/// The options with the policy, its own numbers and the size of a shard filled in. `mix` then has
/// every setup, even a single one, and each of its boards fits within `size`. Fails for a number
/// out of range, or one that belongs to another policy. The start positions are not checked.
Result<SelfplayOptions> with_defaults(SelfplayOptions options);

/// About how many positions of a game are kept.
int typical_positions(const SelfplayOptions& options);

}  // namespace hoshi::detail::selfplay
