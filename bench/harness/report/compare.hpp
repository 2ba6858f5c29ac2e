// Telling a real change from noise. docs/reference/bench.md gives the test.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/report/report.hpp"

namespace hoshi::bench {

/// The chance that any interval of a comparison misses its true ratio.
inline constexpr double comparison_risk = 0.01;
/// Two processes differ by a few percent in where their code and data lie, which no number of
/// rounds averages out. A change must be larger than this factor.
inline constexpr double least_change = 1.05;

std::string_view name(Trend trend);

/// Gives a change to each result that `old` has too, and the drift to the report.
void compare(Report& report, const Report& old);

/// How the circumstances of two runs differ, one line each.
std::vector<std::string> differences(const Report& report, const Report& old);

}  // namespace hoshi::bench
