// A benchmark report as text.
#pragma once

#include <string>

#include "harness/report/report.hpp"

namespace hoshi::bench {

/// The whole report in lines of text, with the comparison if there is one.
std::string to_table(const Report& report);

}  // namespace hoshi::bench
