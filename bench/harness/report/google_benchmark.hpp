// A report in the JSON of Google Benchmark, which its compare.py and many dashboards read.
#pragma once

#include <string>
#include <string_view>

#include "harness/report/report.hpp"

namespace hoshi::bench {

/// A case is named CASE/SIZE/CONTENDER, a round is a repetition, and an item is an iteration.
std::string to_google_benchmark(const Report& report);

/// Whether a file begins as that does.
bool is_google_benchmark_report(std::string_view head);

}  // namespace hoshi::bench
