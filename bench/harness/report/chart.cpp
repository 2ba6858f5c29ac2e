#include "harness/report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "harness/report/compare.hpp"
#include "harness/report/grid.hpp"
#include "io/xml.hpp"

namespace hoshi::bench {
namespace {

constexpr int margin = 16;
constexpr int labels_width = 420;
constexpr int axis_width = 220;
constexpr int panel_width = axis_width + 140;  // With room for the longest bar's label.
constexpr int least_width = 820;               // That of the heading.
constexpr int rows_top = 100;
constexpr int row_height = 20;

constexpr std::string_view hoshi_color = "#1f5fa8";
constexpr std::string_view plugin_color = "#c2570c";
constexpr std::string_view muted_color = "#666";

std::string text(double x, int y, std::string_view content, std::string_view attributes = "") {
  return fmt::format("<text x='{:.1f}' y='{}' {}>{}</text>\n", x, y + 4, attributes,
                     detail::io::xml_text(content));
}

std::string muted_text(double x, int y, std::string_view content) {
  return text(x, y, content, fmt::format("fill='{}'", muted_color));
}

int middle_of_row(std::size_t row) {
  return rows_top + static_cast<int>(row) * row_height + row_height / 2;
}

/// The results that share a bar's scale: those of the same work, or if it has no rival and no old
/// run, those of the same operation.
std::vector<const Measurement*> peers_of(const Measurement& result, const Report& report) {
  std::vector<const Measurement*> same_work;
  std::vector<const Measurement*> same_operation;
  for (const Measurement& other : report.results) {
    if (other.name.size != result.name.size) continue;
    if (other.name.work == result.name.work) same_work.push_back(&other);
    if (operation_of(other.name.work) == operation_of(result.name.work))
      same_operation.push_back(&other);
  }
  return same_work.size() > 1 || result.change ? same_work : same_operation;
}

std::string bar(const Measurement& result, const Report& report, int y) {
  const std::vector<const Measurement*> peers = peers_of(result, report);
  double longest = 0;
  for (const Measurement* const peer : peers) {
    longest = std::max(
        {longest, quantile(peer->rates, 0.75), peer->change ? peer->change->old_median : 0});
  }
  const auto x = [&](double rate) { return rate / longest * axis_width; };
  const double rate = median(result.rates);
  const bool is_plugin = result.name.contender == plugin_contender;

  std::string svg = fmt::format("<rect y='{}' width='{:.1f}' height='12' fill='{}'/>\n", y - 6,
                                x(rate), is_plugin ? plugin_color : hoshi_color);
  svg += fmt::format("<path d='M{:.1f} {}H{:.1f}' stroke='#222'/>\n",
                     x(quantile(result.rates, 0.25)), y, x(quantile(result.rates, 0.75)));
  std::string remark =
      is_plugin ? fmt::format("{:#.3g}x", rate / median(peers.front()->rates)) : "";
  if (const std::optional<Change>& change = result.change) {
    svg += fmt::format("<path d='M{:.1f} {}v16' stroke='#222' stroke-width='2'/>\n",
                       x(change->old_median), y - 8);
    if (change->trend == Trend::faster || change->trend == Trend::slower) {
      remark = fmt::format("{:+.0f}% {}", 100 * (change->ratio.estimate - 1), name(change->trend));
    }
  }
  return svg + text(axis_width + 8, y, short_rate(rate)) +
         text(axis_width + 54, y, remark, "font-weight='bold' font-size='11'");
}

/// The plug-in by the name of its file.
std::string contender_text(const ResultGrid::Row& row, const Report& report) {
  constexpr std::size_t longest = 18;
  if (row.contender != plugin_contender) return row.contender;
  const std::string file = std::filesystem::path(report.kernel).filename();
  return file.size() <= longest ? file : file.substr(0, longest - 3) + "...";
}

/// The names of the rows, on a band for every other operation.
std::string labels(const Report& report, const ResultGrid& grid, int width) {
  std::string svg;
  std::string_view operation;
  bool is_shaded = false;
  for (std::size_t index = 0; index < grid.rows.size(); ++index) {
    const ResultGrid::Row& row = grid.rows[index];
    const int y = middle_of_row(index);
    const std::string_view own = operation_of(row.work);
    is_shaded ^= std::exchange(operation, own) != own;
    if (is_shaded) {
      svg += fmt::format("<rect y='{}' width='{}' height='{}' fill='#f4f4f1'/>\n",
                         y - row_height / 2, width, row_height);
    }
    svg += text(margin, y, row.work) + text(margin + 200, y, contender_text(row, report)) +
           muted_text(margin + 330, y, row.unit);
  }
  return svg;
}

std::string heading(const Report& report) {
  std::string key = fmt::format(
      "Bars are medians of {} rounds, from zero, and lines join the quartiles. Longer is faster.",
      report.rounds());
  if (report.drift) key += " Ticks are the old run.";
  const std::string title =
      report.kernel.empty() ? "Items a second" : "Items a second: hoshi and " + report.kernel;
  return text(margin, 22, title, "font-size='16' font-weight='bold'") +
         muted_text(margin, 44, describe(report.machine)) + muted_text(margin, 61, key);
}

}  // namespace

std::string to_svg(const Report& report) {
  const ResultGrid grid = grid_of(report);
  const int width =
      std::max(labels_width + static_cast<int>(grid.sizes.size()) * panel_width, least_width);
  const int bottom = rows_top + static_cast<int>(grid.rows.size()) * row_height;

  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12' fill='#222'>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n{2}{3}",
      width, bottom + margin, heading(report), labels(report, grid, width));
  for (std::size_t column = 0; column < grid.sizes.size(); ++column) {
    svg += fmt::format("<g transform='translate({})'>\n", labels_width + column * panel_width);
    svg += text(axis_width / 2.0, rows_top - 12, to_string(grid.sizes[column]),
                "font-weight='bold' text-anchor='middle'");
    for (std::size_t row = 0; row < grid.rows.size(); ++row) {
      if (const Measurement* const result = grid.rows[row].cells[column]) {
        svg += bar(*result, report, middle_of_row(row));
      }
    }
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace hoshi::bench
