// The options of `score`, for both front ends.
#pragma once

#include "common/options.hpp"
#include "hoshi/record_score.hpp"

namespace hoshi::common {

/// `dead`, which is "auto", "marked", "none" or points of a board of this size, and `seed`.
DeadStoneChoice read_dead_stones(const OptionSource& source, BoardSize size);

/// `finish`: "auto", "always" or "never".
Finish read_finish(const OptionSource& source);

}  // namespace hoshi::common
