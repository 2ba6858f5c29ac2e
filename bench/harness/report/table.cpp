#include "harness/report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/text.hpp"
#include "harness/report/compare.hpp"
#include "harness/report/grid.hpp"

namespace hoshi::bench {
namespace {

using Line = std::vector<std::string>;

/// Columns as wide as their widest cell. The first `names` of them are set to the left, as is the
/// column `words`.
std::string aligned(const std::vector<Line>& lines, std::size_t names, std::size_t words = 0) {
  std::vector<std::size_t> widths(lines.front().size());
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  std::string text;
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      text += i < names || i == words ? fmt::format("{:<{}}  ", line[i], widths[i])
                                      : fmt::format("{:>{}}  ", line[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string rates_table(const ResultGrid& grid) {
  std::vector<Line> lines{{"case", "contender", "a second"}};
  for (const BoardSize size : grid.sizes) lines[0].push_back(to_string(size));
  lines[0].emplace_back();
  std::string evidence;
  for (const ResultGrid::Row& row : grid.rows) {
    Line line{row.work, row.contender, row.unit};
    std::vector<std::string> errors;
    for (const Measurement* const cell : row.cells) {
      line.push_back(cell == nullptr ? "-"
                                     : fmt::format("{} {:>2.0f}%", short_rate(median(cell->rates)),
                                                   100 * spread(cell->rates)));
      if (cell != nullptr && cell->ownership_error)
        errors.push_back(fmt::format("{:.3f}", *cell->ownership_error));
    }
    line.push_back(errors.empty() ? label_names(row)
                                  : fmt::format("ownership error {}{}{}", fmt::join(errors, ", "),
                                                row.labels.empty() ? "" : "; ", label_names(row)));
    lines.push_back(std::move(line));
    for (const auto& [label, text] : row.labels) {
      const std::string note = fmt::format("{}, {}: {}.\n", row.contender, label, text);
      if (!text.empty() && evidence.find(note) == std::string::npos) evidence += note;
    }
  }
  return aligned(lines, 3, lines[0].size() - 1) + (evidence.empty() ? "" : '\n' + evidence);
}

/// Each plug-in over the first of ours that does the same work, round by round.
std::string kernel_table(const Report& report, const ResultGrid& grid) {
  std::vector<Line> lines{{"case", "contender", "over"}};
  for (const BoardSize size : grid.sizes) lines[0].push_back(to_string(size));
  for (const ResultGrid::Row& theirs : grid.rows) {
    const ResultGrid::Row& ours =
        *std::ranges::find(grid.rows, theirs.work, &ResultGrid::Row::work);
    if (theirs.kernel.empty() || !ours.kernel.empty()) continue;
    Line line{theirs.work, theirs.contender, ours.contender};
    for (std::size_t column = 0; column < grid.sizes.size(); ++column) {
      if (theirs.cells[column] == nullptr) {
        line.emplace_back("-");
        continue;
      }
      std::vector<double> ratios(report.rounds());
      std::ranges::transform(theirs.cells[column]->rates, ours.cells[column]->rates, ratios.begin(),
                             std::divides());
      line.push_back(fmt::format("{:#.3g}x", median(ratios)));
    }
    lines.push_back(std::move(line));
  }
  return lines.size() > 1 ? "\nSpeed over hoshi's:\n" + aligned(lines, 3) : "";
}

std::string percent(double ratio) { return fmt::format("{:+.0f}%", 100 * (ratio - 1)); }

std::string changes_table(const Report& report) {
  std::vector<Line> lines{
      {"case", "size", "contender", "verdict", "old", "new", "change", "interval"}};
  int same = 0;
  int unknown = 0;
  int unmatched = 0;
  for (const Measurement& result : report.results) {
    const std::optional<Change>& change = result.change;
    if (!change) {
      ++unmatched;
    } else if (change->trend == Trend::same) {
      ++same;
    } else if (change->trend == Trend::unknown) {
      ++unknown;
    } else {
      const auto [low, high] = *change->ratio.interval;
      lines.push_back({result.name.work, to_string(result.name.size), result.name.contender,
                       std::string(name(change->trend)), short_rate(change->old_median),
                       short_rate(median(result.rates)), percent(change->ratio.estimate),
                       fmt::format("{} to {}", percent(low), percent(high))});
    }
  }
  std::string text =
      fmt::format("\nAgainst the old run: {} changed, {} within the noise", lines.size() - 1, same);
  if (unmatched > 0) text += fmt::format(", {} new", unmatched);
  if (unknown > 0)
    text += fmt::format(", {} with too few rounds to tell (raise --seconds)", unknown);
  text +=
      fmt::format(".\nThe machine itself ran at {:.0f}% of its old speed.\n", 100 * *report.drift);
  return lines.size() > 1 ? text + aligned(lines, 4) : text;
}

/// Says of each plug-in that it agrees with the reference, or what its faults are.
std::string verdicts(const Report& report) {
  std::string text;
  for (const std::string& kernel : report.kernels) {
    if (std::ranges::count(report.faults, kernel, &PluginFault::kernel) == 0)
      text += fmt::format("{} agrees with the reference.\n", detail::printable(kernel));
  }
  for (const auto& [kernel, function, description, sgf, file, blocks] : report.faults) {
    text += fmt::format("{}{} has a fault in {}(): {}.\n", text.empty() ? "" : "\n",
                        detail::printable(kernel), function, description);
    if (!sgf.empty()) text += '\n' + sgf;
    if (!file.empty()) text += fmt::format("\nThat record is in {}.\n", file);
    if (!blocks.empty()) text += fmt::format("Not timed: {}.\n", fmt::join(blocks, ", "));
  }
  return text;
}

}  // namespace

std::string to_table(const Report& report) {
  std::string text = verdicts(report);
  if (report.results.empty()) return text;
  const ResultGrid grid = grid_of(report);
  text += fmt::format("{}{}\nMedians of {} rounds, each with half its quartile range.\n\n{}",
                      text.empty() ? "" : "\n", describe(report.machine), report.rounds(),
                      rates_table(grid));
  text += kernel_table(report, grid);
  if (report.drift) text += changes_table(report);
  return text;
}

}  // namespace hoshi::bench
