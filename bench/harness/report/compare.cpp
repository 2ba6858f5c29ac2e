#include "harness/report/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace hoshi::bench {
namespace {

/// The machine's drift may or may not have touched a case, so a change must hold either way.
Trend trend_of(const Ratio& ratio, double drift) {
  if (!ratio.interval) return Trend::unknown;
  if (ratio.interval->low > std::max(drift, 1.0) * least_change) return Trend::faster;
  if (ratio.interval->high < std::min(drift, 1.0) / least_change) return Trend::slower;
  return Trend::same;
}

}  // namespace

std::string_view name(Trend trend) {
  constexpr std::array<std::string_view, 4> names{"same", "faster", "slower", "unknown"};
  return names.at(static_cast<int>(trend));
}

void compare(Report& report, const Report& old) {
  std::vector<std::pair<Measurement*, const Measurement*>> pairs;
  for (Measurement& result : report.results) {
    const auto earlier = std::ranges::find(old.results, result.name, &Measurement::name);
    if (earlier != old.results.end()) pairs.emplace_back(&result, &*earlier);
  }
  report.drift = ratio_of(report.control, old.control, comparison_risk).estimate;
  for (const auto& [now, before] : pairs) {
    const double risk = comparison_risk / static_cast<double>(pairs.size());
    const Ratio ratio = ratio_of(now->rates, before->rates, risk);
    now->change = {median(before->rates), ratio, trend_of(ratio, *report.drift)};
  }
}

std::vector<std::string> differences(const Report& report, const Report& old) {
  std::vector<std::string> lines;
  const auto note = [&](std::string_view what, const auto& now, const auto& before) {
    if (now != before) lines.push_back(fmt::format("the old run had {}: {}", what, before));
  };
  note("another CPU", report.machine.cpu, old.machine.cpu);
  note("another compiler", report.machine.compiler, old.machine.compiler);
  note("other flags", report.machine.flags, old.machine.flags);
  note("another seed", report.seed, old.seed);
  return lines;
}

}  // namespace hoshi::bench
