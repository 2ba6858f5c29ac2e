#include "life/playouts/patterns.hpp"

#include <bitset>
#include <string_view>
#include <utility>

namespace hoshi::detail::life {
namespace {

// Three rows round the move "*", in any rotation, reflection and colouring. "X" and "O" are stones,
// "." is empty, "#" is the edge, "x" and "o" are any point but that stone, and "?" is any point.
constexpr std::array<std::string_view, 13> urgent_shapes{
    "XOX .*. ???",  // Hane that encloses.
    "XO. .*. ?.?",  // Hane that cannot be cut.
    "XO? X*. x.?",  // Turning round a stone's head.
    ".O. X*. ...",  // Diagonal contact.
    "XO? O*o ?o?",  // Cut.
    "XO? O*X ???",  // Cut that is already peeped at.
    "?X? O*O ooo",  // Pushing through.
    "OX? o*O ???",  // Cutting a knight's move.
    "X.? O*? ###",  // On the edge: chasing,
    "OX? X*O ###",  // blocking a cut,
    "?X? x*O ###",  // blocking a crawl,
    "?XO x*x ###",  // descending,
    "?OX X*O ###",  // and cutting.
};

using Table = std::bitset<1 << 16>;
using Marks = std::array<char, direction_count>;

bool fits(char mark, Content content, Color x) {
  const bool on_board = content != Content::edge;
  switch (mark) {
    case 'X': return content == content_of(x);
    case 'O': return content == content_of(opponent(x));
    case 'x': return on_board && content != content_of(x);
    case 'o': return on_board && content != content_of(opponent(x));
    case '.': return content == Content::empty;
    case '#': return !on_board;
    default: return on_board;
  }
}

/// Adds every way to complete a pattern whose directions before `direction` are chosen.
void add_matches(const Marks& marks, Color x, Pattern pattern, int direction, Table& table) {
  if (direction == direction_count) {
    table.set(pattern.bits());
    return;
  }
  for (const Content content : {Content::black, Content::white, Content::empty, Content::edge}) {
    if (!fits(marks[direction], content, x)) continue;
    pattern.set(direction, content);
    add_matches(marks, x, pattern, direction + 1, table);
  }
}

Marks marks_of(std::string_view shape, int symmetry) {
  Marks marks{};
  for (int direction = 0; direction < direction_count; ++direction) {
    const Point offset = step({0, 0}, direction);
    int column = (symmetry & 1) != 0 ? -offset.column() : offset.column();
    int row = (symmetry & 2) != 0 ? -offset.row() : offset.row();
    if ((symmetry & 4) != 0) std::swap(column, row);
    marks[direction] = shape[4 * (row + 1) + column + 1];
  }
  return marks;
}

Table urgent_patterns() {
  Table table;
  for (const std::string_view shape : urgent_shapes) {
    for (int symmetry = 0; symmetry < 8; ++symmetry) {
      for (const Color x : {Color::black, Color::white}) {
        add_matches(marks_of(shape, symmetry), x, {}, 0, table);
      }
    }
  }
  return table;
}

}  // namespace

bool Pattern::is_urgent() const {
  static const Table table = urgent_patterns();
  return table[bits_];
}

}  // namespace hoshi::detail::life
