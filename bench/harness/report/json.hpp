// A report as JSON. docs/reference/bench.md lists the fields and the limits.
#pragma once

#include <string>
#include <string_view>

#include "harness/report/report.hpp"
#include "hoshi/result.hpp"

namespace hoshi::bench {

inline constexpr int report_version = 1;

/// Writes a report as one line, with its line feed.
std::string to_json(const Report& report);

/// Whether a file that begins so is a report that this version wrote.
bool is_report(std::string_view head);

/// Reads what a comparison needs.
Result<Report> parse_report(std::string_view bytes);
/// Reads a report from a file or a pipe. An error names the path.
Result<Report> load_report(const std::string& path);

}  // namespace hoshi::bench
