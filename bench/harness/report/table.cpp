#include "harness/report/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "harness/report/compare.hpp"
#include "harness/report/grid.hpp"

namespace hoshi::bench {
namespace {

using Line = std::vector<std::string>;

/// Columns as wide as their widest cell. The first `labels` of them are set to the left.
std::string aligned(const std::vector<Line>& lines, std::size_t labels) {
  std::vector<std::size_t> widths(lines.front().size());
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  std::string text;
  for (const Line& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      text += i < labels ? fmt::format("{:<{}}  ", line[i], widths[i])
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
  for (const ResultGrid::Row& row : grid.rows) {
    Line line{row.work, row.contender, row.unit};
    for (const Measurement* const cell : row.cells) {
      line.push_back(cell == nullptr ? "-"
                                     : fmt::format("{} {:>2.0f}%", short_rate(median(cell->rates)),
                                                   100 * spread(cell->rates)));
    }
    lines.push_back(std::move(line));
  }
  return aligned(lines, 3);
}

/// The user's kernel over the first of ours that does the same work, round by round.
std::string kernel_table(const Report& report, const ResultGrid& grid) {
  std::vector<Line> lines{{"case", "over"}};
  for (const BoardSize size : grid.sizes) lines[0].push_back(to_string(size));
  for (const ResultGrid::Row& theirs : grid.rows) {
    const ResultGrid::Row& ours =
        *std::ranges::find(grid.rows, theirs.work, &ResultGrid::Row::work);
    if (theirs.contender != plugin_contender || &ours == &theirs) continue;
    Line line{theirs.work, ours.contender};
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
  return "\nThe kernel's speed over hoshi's:\n" + aligned(lines, 2);
}

std::string percent(double ratio) { return fmt::format("{:+.0f}%", 100 * (ratio - 1)); }

std::string changes_table(const Report& report) {
  std::vector<Line> lines{
      {"case", "size", "contender", "verdict", "old", "new", "change", "interval"}};
  int same = 0;
  int unknown = 0;
  int unmatched = 0;
  for (const auto& [case_name, unit, rates, change] : report.results) {
    if (!change) {
      ++unmatched;
    } else if (change->trend == Trend::same) {
      ++same;
    } else if (change->trend == Trend::unknown) {
      ++unknown;
    } else {
      const auto [low, high] = *change->ratio.interval;
      lines.push_back({case_name.work, to_string(case_name.size), case_name.contender,
                       std::string(name(change->trend)), short_rate(change->old_median),
                       short_rate(median(rates)), percent(change->ratio.estimate),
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

}  // namespace

std::string to_table(const Report& report) {
  const ResultGrid grid = grid_of(report);
  std::string text =
      fmt::format("{}\nMedians of {} rounds, each with half its quartile range.\n\n{}",
                  describe(report.machine), report.rounds(), rates_table(grid));
  if (!report.kernel.empty()) text += kernel_table(report, grid);
  if (report.drift) text += changes_table(report);
  return text;
}

}  // namespace hoshi::bench
