// The options and the report of a conformance test, for both front ends.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "common/options.hpp"
#include "conform/conform.hpp"

namespace hoshi::common {

detail::conform::Options read_conform_options(const OptionSource& source);

nlohmann::ordered_json conform_json(const detail::conform::Report& report);

}  // namespace hoshi::common
