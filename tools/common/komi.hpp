// The options and the report of `komi`, for both front ends.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "common/options.hpp"
#include "hoshi/even_komi.hpp"

namespace hoshi::common {

/// The program of `engine` plays both sides, unless that is empty.
EvenKomiOptions read_komi_options(const OptionSource& source, std::vector<std::string> engine);

nlohmann::ordered_json report_fields(const EvenKomiReport& report);

}  // namespace hoshi::common
