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
constexpr int names_width = 330;
constexpr int axis_width = 150;
constexpr int panel_width = axis_width + 140;  // With room for the longest bar's figures.
constexpr int least_width = 910;               // That of the heading.
constexpr int rows_top = 76;
constexpr int row_height = 20;

constexpr std::string_view hoshi_color = "#1f5fa8";
constexpr std::string_view plugin_color = "#c2570c";
constexpr std::string_view muted_color = "#666";
constexpr std::string_view bold = "font-weight='bold'";

std::string text(double x, int y, std::string_view content, std::string_view attributes = "") {
  return fmt::format("<text x='{:.1f}' y='{}' {}>{}</text>\n", x, y + 4, attributes,
                     detail::io::xml_text(content));
}

std::string muted_text(double x, int y, std::string_view content) {
  return text(x, y, content, fmt::format("fill='{}'", muted_color));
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
  const double right = std::max(
      {x(quantile(result.rates, 0.75)), x(rate), result.change ? x(result.change->old_median) : 0});

  std::string svg = fmt::format("<rect y='{}' width='{:.1f}' height='12' fill='{}'/>\n", y - 6,
                                x(rate), result.kernel.empty() ? hoshi_color : plugin_color);
  svg += fmt::format("<path d='M{:.1f} {}H{:.1f}' stroke='#222'/>\n",
                     x(quantile(result.rates, 0.25)), y, x(quantile(result.rates, 0.75)));
  std::string remark =
      result.ownership_error ? fmt::format("error {:.3f}", *result.ownership_error) : "";
  if (const std::optional<Change>& change = result.change) {
    svg += fmt::format("<path d='M{:.1f} {}v16' stroke='#222' stroke-width='2'/>\n",
                       x(change->old_median), y - 8);
    if (change->trend == Trend::faster || change->trend == Trend::slower) {
      remark = fmt::format("{:+.0f}% {}", 100 * (change->ratio.estimate - 1), name(change->trend));
    }
  }
  return svg + text(right + 6, y, short_rate(rate), bold) + muted_text(right + 52, y, remark);
}

/// Names a contender, and a lone plug-in by its file.
std::string contender_text(const ResultGrid::Row& row, const Report& report) {
  constexpr std::size_t longest = 15;
  if (row.kernel.empty()) return "hoshi " + row.contender;
  const std::string name = report.kernels.size() > 1
                               ? row.contender
                               : std::filesystem::path(row.kernel).filename().string();
  return name.size() <= longest ? name : name.substr(0, longest - 3) + "...";
}

/// What some rows count. The two works by which engines are compared get plain words.
std::string caption(std::string_view title, std::string_view unit) {
  if (title == "playout/simple-ko") return "Random games a second, simple ko";
  if (title == "tactical/superko") return "Tactical games a second, superko";
  return fmt::format("{}: {} a second", title, unit);
}

/// The band above the rows of one work, or of one operation that has no rivals.
std::string band(std::string_view title, const ResultGrid::Row& row, const ResultGrid& grid,
                 int y) {
  std::string svg = fmt::format("<rect y='{}' width='100%' height='{}' fill='#f0f0ec'/>\n",
                                y - row_height / 2, row_height);
  svg += text(margin, y, caption(title, row.unit), bold);
  for (int x = names_width; const BoardSize size : grid.sizes)
    svg += text(std::exchange(x, x + panel_width), y, to_string(size), bold);
  return svg;
}

std::string heading(const Report& report) {
  std::string key =
      fmt::format("Bars are medians of {} rounds, and lines join the quartiles. Longer is faster.",
                  report.rounds());
  if (report.drift) key += " Ticks are the old run.";
  if (std::ranges::any_of(report.results, [](const auto& one) { return !!one.ownership_error; }))
    key += " The error is that of ownership: lower is better.";
  return text(margin, 22, report.kernels.empty() ? "hoshi's speed" : "hoshi beside other engines",
              "font-size='16' font-weight='bold'") +
         muted_text(margin, 44, describe(report.machine)) + muted_text(margin, 61, key);
}

}  // namespace

std::string to_svg(const Report& report) {
  const ResultGrid grid = grid_of(report);
  std::string body = heading(report);
  int y = rows_top;
  std::string_view last_title;
  for (const ResultGrid::Row& row : grid.rows) {
    const bool has_rival = std::ranges::count(grid.rows, row.work, &ResultGrid::Row::work) > 1;
    const std::string_view title = has_rival ? row.work : operation_of(row.work);
    if (std::exchange(last_title, title) != title)
      body += band(title, row, grid, y += row_height + 6);
    y += row_height + 2;
    body += text(margin, y, contender_text(row, report));
    if (!has_rival) body += text(margin + 104, y, row.work);
    body += muted_text(margin + (has_rival ? 104 : 200), y, label_names(row));
    for (int x = names_width; const Measurement* const result : row.cells) {
      const int left = std::exchange(x, x + panel_width);
      if (result != nullptr)
        body +=
            fmt::format("<g transform='translate({})'>\n{}</g>\n", left, bar(*result, report, y));
    }
  }
  const int width =
      std::max(names_width + static_cast<int>(grid.sizes.size()) * panel_width, least_width);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12' fill='#222'>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n{2}</svg>\n",
      width, y + row_height, body);
}

}  // namespace hoshi::bench
