// Parsing and printing board sizes, points and moves.
#include "hoshi/point.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "hoshi/move.hpp"

namespace hoshi {
namespace {

constexpr std::string_view column_letters = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

Error bad_size(std::string_view text) {
  return {fmt::format("invalid size {}: use 1 to {}, or columns x rows such as 7x4",
                      detail::quote(text), max_side)};
}

}  // namespace

Result<BoardSize> BoardSize::of(int columns, int rows) {
  if (columns < 1 || columns > max_side || rows < 1 || rows > max_side) {
    return bad_size(fmt::format("{}x{}", columns, rows));
  }
  BoardSize size;
  size.columns_ = static_cast<std::uint8_t>(columns);
  size.rows_ = static_cast<std::uint8_t>(rows);
  return size;
}

Result<BoardSize> parse_size(std::string_view text) {
  constexpr std::string_view times_sign = "×";
  std::string plain = detail::ascii_lower(text);
  if (const std::size_t at = plain.find(times_sign); at != std::string::npos) {
    plain.replace(at, times_sign.size(), "x");
  }
  const auto sides = detail::split(plain, 'x');
  const auto columns = detail::parse_number<int>(sides.front());
  const auto rows = detail::parse_number<int>(sides.back());
  if (sides.size() <= 2 && columns && rows) {
    if (auto size = BoardSize::of(*columns, *rows)) return size;
  }
  return bad_size(text);
}

std::string to_string(BoardSize size) { return fmt::format("{}x{}", size.columns(), size.rows()); }

Result<Point> parse_point(std::string_view text, BoardSize size) {
  const std::string vertex = detail::ascii_lower(detail::trim(text));
  if (vertex.size() >= 2 && vertex[1] >= '0' && vertex[1] <= '9') {
    const std::size_t column = detail::ascii_lower(column_letters).find(vertex[0]);
    const auto number = detail::parse_number<int>(std::string_view(vertex).substr(1));
    if (column != std::string::npos && number) {
      const Point point(static_cast<int>(column), size.rows() - *number);
      if (size.contains(point)) return point;
    }
  }
  return Error{fmt::format("invalid point {} on a {} board: use A1 to {}, without the letter I",
                           detail::quote(text), to_string(size),
                           to_string(Point(size.columns() - 1, 0), size))};
}

std::string to_string(Point point, BoardSize size) {
  if (!size.contains(point)) return fmt::format("({}, {})", point.column(), point.row());
  return fmt::format("{}{}", column_letters[point.column()], size.rows() - point.row());
}

std::string to_string(const Move& move, BoardSize size) {
  return fmt::format("{} {}", move.color == Color::black ? 'B' : 'W',
                     move.point ? to_string(*move.point, size) : "pass");
}

}  // namespace hoshi
