#include "hoshi/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "hoshi/handicap.hpp"
#include "io/xml.hpp"

namespace hoshi {
namespace {

constexpr int pitch = 32;  // Pixels between lines.
constexpr int margin = 48;
constexpr int line_height = 26;
constexpr int letter_width = 8;  // Generous for the caption's font.
constexpr ByColor<std::string_view> stone_fill{"#111", "#fff"};
constexpr ByColor<std::string_view> ownership_fill{"#1b4f9c", "#d1342b"};

int pixel(int coordinate) { return margin + pitch * coordinate; }

char column_letter(int column, BoardSize size) { return to_string({column, 0}, size).front(); }

std::string square(Point point, int side, std::string_view attributes) {
  return fmt::format("<rect x='{0}' y='{1}' width='{2}' height='{2}' {3}/>\n",
                     pixel(point.column()) - side / 2, pixel(point.row()) - side / 2, side,
                     attributes);
}

std::string disc(Point point, int radius, std::string_view attributes) {
  return fmt::format("<circle cx='{}' cy='{}' r='{}' {}/>\n", pixel(point.column()),
                     pixel(point.row()), radius, attributes);
}

std::string label(int x, int y, std::string_view text) {
  return fmt::format("<text x='{}' y='{}'>{}</text>\n", x, y + 5, text);
}

std::string heat_fill(double ownership) {
  return fmt::format("fill='{}' fill-opacity='{:.2f}'",
                     ownership > 0 ? ownership_fill.black : ownership_fill.white,
                     0.6 * std::min(std::abs(ownership), 1.0));
}

std::string heat_map(const Picture& picture) {
  std::string svg = "<g id='ownership' shape-rendering='crispEdges'>\n";
  for (const Point point : PointSet::all(picture.size)) {
    const std::size_t index = picture.size.index(point);
    if (index < picture.ownership.size() && std::abs(picture.ownership[index]) >= 0.01) {
      svg += square(point, pitch, heat_fill(picture.ownership[index]));
    }
  }
  return svg + "</g>\n";
}

constexpr int legend_width = 250;

std::string legend(int x, int y) {
  std::string svg = label(x - 100, y, "Black's") + label(x + 100, y, "White's");
  for (int step = -5; step <= 5; ++step) {
    svg += fmt::format("<rect x='{}' y='{}' width='12' height='12' {}/>\n", x + 12 * step - 6,
                       y - 6, heat_fill(-step / 5.0));
  }
  return svg;
}

std::string grid(BoardSize size) {
  const int right = pixel(size.columns() - 1);
  const int bottom = pixel(size.rows() - 1);
  const int gap = margin * 2 / 3;
  std::string path;
  std::string marks;
  for (int column = 0; column < size.columns(); ++column) {
    path += fmt::format("M{} {}V{}", pixel(column), margin, bottom);
    const std::string letter(1, column_letter(column, size));
    for (const int y : {margin - gap, bottom + gap}) marks += label(pixel(column), y, letter);
  }
  for (int row = 0; row < size.rows(); ++row) {
    path += fmt::format("M{} {}H{}", margin, pixel(row), right);
    const std::string number = std::to_string(size.rows() - row);
    for (const int x : {margin - gap, right + gap}) marks += label(x, pixel(row), number);
  }
  const int stars = std::min(max_handicap(size, Placement::gtp), size.columns() < 15 ? 5 : 9);
  const PointSet star_points = *handicap_stones(size, stars);
  for (const Point star : star_points) marks += disc(star, 3, "");
  return fmt::format("<path d='{}' stroke='#4a3b1c' stroke-linecap='square'/>\n{}", path, marks);
}

std::string stones_and_territory(const Picture& picture) {
  const PointSet board = PointSet::all(picture.size);
  std::string svg;
  for (const Color color : {Color::black, Color::white}) {
    svg +=
        fmt::format("<g id='{}-stones' fill='{}' stroke='#111'>\n", name(color), stone_fill[color]);
    for (const Point point : picture.stones[color] & board) {
      svg +=
          picture.dead.contains(point)
              ? disc(point, pitch / 2 - 3, "class='dead' fill-opacity='0.5' stroke-dasharray='3'")
              : disc(point, pitch / 2 - 2, "");
    }
    svg += "</g>\n";
  }
  for (const Color color : {Color::black, Color::white}) {
    svg += fmt::format("<g id='{}-territory' fill='{}'>\n", name(color), stone_fill[color]);
    for (const Point point : picture.territory[color] & board) svg += square(point, 10, "");
    svg += "</g>\n";
  }
  return svg;
}

std::string move_numbers(const Picture& picture) {
  if (picture.added.empty()) return {};
  std::string svg;
  for (auto move = picture.added.begin(); move != picture.added.end(); ++move) {
    if (!picture.size.contains(*move) ||
        std::find(move + 1, picture.added.end(), *move) != picture.added.end())
      continue;
    svg += fmt::format("<g fill='{}'>{}</g>\n",
                       picture.stones.black.contains(*move) ? stone_fill.white : stone_fill.black,
                       label(pixel(move->column()), pixel(move->row()),
                             std::to_string(move - picture.added.begin() + 1)));
  }
  return "<g id='added'>\n" + svg + "</g>\n";
}

char symbol(const Picture& picture, Point point) {
  const bool is_added =
      std::find(picture.added.begin(), picture.added.end(), point) != picture.added.end();
  const bool is_dead = picture.dead.contains(point);
  if (picture.stones.black.contains(point)) return is_dead ? 'x' : is_added ? 'B' : 'X';
  if (picture.stones.white.contains(point)) return is_dead ? 'o' : is_added ? 'W' : 'O';
  if (picture.territory.black.contains(point)) return '+';
  return picture.territory.white.contains(point) ? '-' : '.';
}

}  // namespace

std::string to_svg(const Picture& picture) {
  const int board_width = pixel(picture.size.columns() - 1) + margin;
  const int caption_width =
      letter_width * static_cast<int>(std::min<std::size_t>(picture.caption.size(), 200) + 2);
  const int width =
      std::max({board_width, caption_width, picture.ownership.empty() ? 0 : legend_width});
  int height = pixel(picture.size.rows() - 1) + margin;

  std::string footer;
  if (!picture.ownership.empty()) {
    footer += legend(width / 2, height + line_height / 2);
    height += line_height;
  }
  if (!picture.caption.empty()) {
    footer += label(width / 2, height + line_height / 2, detail::io::xml_text(picture.caption));
    height += line_height;
  }
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13' text-anchor='middle' fill='#2b2210'>\n"
      "<rect width='{0}' height='{1}' fill='#e9d3a3'/>\n"
      "<g transform='translate({2})'>\n{3}{4}{5}</g>\n{6}</svg>\n",
      width, height, (width - board_width) / 2, heat_map(picture), grid(picture.size),
      stones_and_territory(picture) + move_numbers(picture), footer);
}

std::string to_text(const Picture& picture) {
  const BoardSize size = picture.size;
  std::string letters = "  ";
  for (int column = 0; column < size.columns(); ++column) {
    letters += {' ', column_letter(column, size)};
  }
  std::string text = letters + '\n';
  for (int row = 0; row < size.rows(); ++row) {
    text += fmt::format("{:>2}", size.rows() - row);
    for (int column = 0; column < size.columns(); ++column) {
      text += {' ', symbol(picture, {column, row})};
    }
    text += fmt::format(" {}\n", size.rows() - row);
  }
  return text + letters + '\n';
}

}  // namespace hoshi
