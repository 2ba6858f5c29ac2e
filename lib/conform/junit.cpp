// Writes the report of an engine test as JUnit XML.
#include <fmt/format.h>

#include <algorithm>

#include "hoshi/conform.hpp"
#include "io/xml.hpp"

namespace hoshi {
namespace {

constexpr std::string_view junit_head =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"hoshi ";

}  // namespace

bool is_junit_report(std::string_view head) { return head.starts_with(junit_head); }

std::string to_junit(const Error& error) {
  return fmt::format(
      "{}conform\" tests=\"1\" failures=\"0\" errors=\"1\" skipped=\"0\">\n"
      "<testcase classname=\"hoshi.conform\" name=\"runs-to-the-end\">"
      "<error type=\"error\" message=\"{}\"/></testcase>\n</testsuite>\n</testsuites>\n",
      junit_head, detail::io::xml_text(error.message));
}

std::string to_junit(const ConformReport& report) {
  using detail::io::xml_text;
  std::string cases;
  int count = 0;
  const auto add = [&](ConformCheck check, std::string_view title, std::string_view content) {
    ++count;
    cases += fmt::format("<testcase classname=\"hoshi.{}\" name=\"{}\">{}</testcase>\n",
                         name(check), title, content);
  };
  for (const ConformFault& fault : report.faults) {
    const std::string body = fmt::format("{}\n{}\n{}", fault.text, fault.sgf, fault.gtp);
    add(fault.check, fault.kind,
        fmt::format("<failure type=\"{}\" message=\"{}\">{}</failure>", fault.kind,
                    xml_text(fault.message), xml_text(body)));
  }
  for (const auto& [check, reason] : report.untested) {
    add(check, "follows-the-rules", fmt::format("<skipped message=\"{}\"/>", xml_text(reason)));
  }
  for (const auto& [check, games] : report.games_by_check) {
    const bool has_passed = !report.interrupted && !report.untested.contains(check) &&
                            std::ranges::count(report.faults, check, &ConformFault::check) == 0;
    if (has_passed) add(check, "follows-the-rules", "");
  }
  if (report.interrupted) {
    add(ConformCheck::ko, "runs-to-the-end",
        R"(<error type="interrupted" message="The run was interrupted."/>)");
  }
  return fmt::format(
      "{}conform: {}\" tests=\"{}\" failures=\"{}\" errors=\"{:d}\" skipped=\"{}\">\n"
      "{}<system-out>{}</system-out>\n</testsuite>\n</testsuites>\n",
      junit_head, xml_text(report.engine), count, report.faults.size(), report.interrupted,
      report.untested.size(), cases, xml_text(report.summary));
}

}  // namespace hoshi
