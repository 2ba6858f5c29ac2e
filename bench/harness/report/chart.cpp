#include "harness/report/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "harness/report/compare.hpp"
#include "harness/report/grid.hpp"
#include "io/xml.hpp"

namespace hoshi::bench {
namespace {

constexpr int margin = 16;
constexpr int labels_width = 350;
constexpr int axis_width = 220;
constexpr int panel_width = axis_width + 100;  // With room for the last dot's label.
constexpr int least_width = 820;               // That of the heading.
constexpr int rows_top = 116;
constexpr int row_height = 20;

constexpr std::string_view hoshi_color = "#1f5fa8";
constexpr std::string_view plugin_color = "#c2570c";
constexpr std::string_view muted_color = "#666";

std::string text(double x, int y, std::string_view content, std::string_view attributes = "") {
  return fmt::format("<text x='{:.1f}' y='{}' {}>{}</text>\n", x, y + 4, attributes,
                     detail::io::xml_text(content));
}

std::string muted_text(double x, int y, std::string_view content,
                       std::string_view anchor = "start") {
  return text(x, y, content, fmt::format("fill='{}' text-anchor='{}'", muted_color, anchor));
}

int middle_of_row(std::size_t row) {
  return rows_top + static_cast<int>(row) * row_height + row_height / 2;
}

/// The powers of ten that hold every mark of a report.
class Scale {
 public:
  explicit Scale(const Report& report) {
    std::vector<double> marks;
    for (const Measurement& result : report.results) {
      marks.push_back(quantile(result.rates, 0.25));
      marks.push_back(quantile(result.rates, 0.75));
      if (result.change) marks.push_back(result.change->old_median);
    }
    first_ = static_cast<int>(std::floor(std::log10(std::ranges::min(marks))));
    last_ = static_cast<int>(std::floor(std::log10(std::ranges::max(marks)))) + 1;
  }

  double x(double rate) const {
    return (std::log10(rate) - first_) / (last_ - first_) * axis_width;
  }

  std::string axis(int bottom) const {
    std::string svg;
    for (int power = first_; power <= last_; ++power) {
      const double rate = std::pow(10, power);
      svg += fmt::format("<path d='M{:.1f} {}V{}' stroke='#ddd'/>\n", x(rate), rows_top, bottom);
      std::string label = short_rate(rate);
      if (const std::size_t dot = label.find('.'); dot != std::string::npos && power >= 0) {
        label.erase(dot, label.find_first_not_of('0', dot + 1) - dot);
      }
      svg += muted_text(x(rate), rows_top - 10, label, "middle");
    }
    return svg;
  }

 private:
  int first_;
  int last_;
};

std::string mark(const Measurement& result, const Scale& scale, int y) {
  const std::string_view color =
      result.name.contender == plugin_contender ? plugin_color : hoshi_color;
  double right = scale.x(quantile(result.rates, 0.75));
  std::string label = short_rate(median(result.rates));
  std::string attributes =
      fmt::format("fill='{}'", color);  // So that it is not read as the ring's.
  std::string svg;
  if (const std::optional<Change>& change = result.change) {
    svg += fmt::format("<circle cx='{:.1f}' cy='{}' r='5.5' fill='none' stroke='{}'/>\n",
                       scale.x(change->old_median), y, muted_color);
    right = std::max(right, scale.x(change->old_median));
    if (change->trend == Trend::faster || change->trend == Trend::slower) {
      label += fmt::format(" {}", name(change->trend));
      attributes += " font-weight='bold'";
    }
  }
  svg += fmt::format("<path d='M{:.1f} {}H{:.1f}' stroke='{}' stroke-width='2'/>\n",
                     scale.x(quantile(result.rates, 0.25)), y,
                     scale.x(quantile(result.rates, 0.75)), color);
  svg += fmt::format("<circle cx='{:.1f}' cy='{}' r='3.5' fill='{}'/>\n",
                     scale.x(median(result.rates)), y, color);
  return svg + text(right + 9, y, label, attributes);
}

/// The names of the rows, on a band for every other operation.
std::string labels(const Grid& grid, int width) {
  std::string svg;
  std::string_view operation;
  bool is_shaded = false;
  for (std::size_t index = 0; index < grid.rows.size(); ++index) {
    const Grid::Row& row = grid.rows[index];
    const int y = middle_of_row(index);
    const std::string_view own = operation_of(row.work);
    is_shaded ^= std::exchange(operation, own) != own;
    if (is_shaded) {
      svg += fmt::format("<rect y='{}' width='{}' height='{}' fill='#f4f4f1'/>\n",
                         y - row_height / 2, width, row_height);
    }
    svg += text(margin, y, row.work) + text(margin + 185, y, row.contender) +
           muted_text(margin + 250, y, row.unit);
  }
  return svg;
}

std::string heading(const Report& report) {
  std::string key = fmt::format(
      "Dots are medians of {} rounds, and lines join the quartiles. Further right is faster.",
      report.rounds());
  if (report.drift) key += " Rings are the old run.";
  const std::string title =
      report.kernel.empty() ? "Items a second" : "Items a second: hoshi and " + report.kernel;
  return text(margin, 22, title, "font-size='16' font-weight='bold'") +
         muted_text(margin, 44, describe(report.machine)) + muted_text(margin, 61, key);
}

}  // namespace

std::string to_svg(const Report& report) {
  const Grid grid = grid_of(report);
  const Scale scale(report);
  const int width =
      std::max(labels_width + static_cast<int>(grid.sizes.size()) * panel_width, least_width);
  const int bottom = rows_top + static_cast<int>(grid.rows.size()) * row_height;

  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='12' fill='#222'>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n{2}{3}",
      width, bottom + margin, heading(report), labels(grid, width));
  for (std::size_t column = 0; column < grid.sizes.size(); ++column) {
    svg += fmt::format("<g transform='translate({})'>\n", labels_width + column * panel_width);
    svg += text(axis_width / 2.0, rows_top - 28, to_string(grid.sizes[column]),
                "font-weight='bold' text-anchor='middle'");
    svg += scale.axis(bottom);
    for (std::size_t row = 0; row < grid.rows.size(); ++row) {
      if (const Measurement* const result = grid.rows[row].cells[column]) {
        svg += mark(*result, scale, middle_of_row(row));
      }
    }
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace hoshi::bench
