// The options and the report of a conformance test, for both front ends.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "common/options.hpp"
#include "hoshi/conform.hpp"

namespace hoshi::common {

ConformOptions read_conform_options(const OptionSource& source);

nlohmann::ordered_json conform_json(const ConformReport& report);

}  // namespace hoshi::common
