// The options of `selfplay`, for both front ends.
#pragma once

#include "common/options.hpp"
#include "hoshi/selfplay.hpp"

namespace hoshi::common {

/// Everything but the evaluator. The games start from the records in `from`, if there are any, by
/// the rules of the first.
SelfplayOptions read_selfplay_options(const OptionSource& source, std::vector<Record> from);

}  // namespace hoshi::common
