#include "harness/report/grid.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hoshi::bench {

ResultGrid grid_of(const Report& report) {
  ResultGrid grid;
  for (const Measurement& result : report.results) {
    if (std::ranges::count(grid.sizes, result.name.size) == 0)
      grid.sizes.push_back(result.name.size);
  }
  for (const Measurement& result : report.results) {
    const CaseName& name = result.name;
    auto row = std::ranges::find_if(grid.rows, [&](const ResultGrid::Row& other) {
      return other.work == name.work && other.contender == name.contender;
    });
    if (row == grid.rows.end()) {
      row = grid.rows.insert(after_same_work(grid.rows, name.work, &ResultGrid::Row::work),
                             {name.work, name.contender, result.unit, result.kernel});
      row->cells.resize(grid.sizes.size());
    }
    for (const Label& label : result.labels) {
      if (std::ranges::count(row->labels, label.name, &Label::name) == 0)
        row->labels.push_back(label);
    }
    row->cells[std::ranges::find(grid.sizes, name.size) - grid.sizes.begin()] = &result;
  }
  return grid;
}

std::string label_names(const ResultGrid::Row& row) {
  std::string names;
  for (const Label& label : row.labels) names += (names.empty() ? "" : ", ") + label.name;
  return names;
}

std::string short_rate(double rate) {
  std::string_view prefixes = " kMGT";
  for (; rate >= 999.5 && prefixes.size() > 1; prefixes.remove_prefix(1)) rate /= 1000;
  const int decimals = rate >= 99.95 ? 0 : rate >= 9.995 ? 1 : 2;
  return fmt::format("{:.{}f}{}", rate, decimals, prefixes[0] == ' ' ? "" : prefixes.substr(0, 1));
}

std::string describe(const Machine& machine) {
  return fmt::format("hoshi {}, {}, one thread of {}", machine.hoshi, machine.compiler,
                     machine.cpu);
}

}  // namespace hoshi::bench
