// The options of `selfplay`, for both front ends.
#pragma once

#include "common/options.hpp"
#include "hoshi/selfplay.hpp"

namespace hoshi::common {

/// Everything but the evaluator.
SelfplayOptions read_selfplay_options(const OptionSource& source);

}  // namespace hoshi::common
