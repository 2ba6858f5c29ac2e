// A benchmark report as an SVG chart.
#pragma once

#include <string>

#include "harness/report/report.hpp"

namespace hoshi::bench {

/// A bar for each result on a linear scale, with a panel for each size. The report must have
/// a result.
std::string to_svg(const Report& report);

}  // namespace hoshi::bench
