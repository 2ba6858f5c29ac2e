// The options of `selfplay`, for both front ends.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "common/options.hpp"
#include "hoshi/selfplay.hpp"

namespace hoshi::common {

/// Everything but the evaluator. The games start from the records in `from`, if there are any, by
/// the rules of the first.
SelfplayOptions read_selfplay_options(const OptionSource& source, std::vector<Record> from);

nlohmann::ordered_json report_fields(const SelfplayReport& report);

}  // namespace hoshi::common
