// The key by which duplicate cases are recognised.
#include <algorithm>
#include <string>

#include "ko/generate.hpp"

namespace hoshi::detail::ko {
namespace {

/// The line as bytes, with its points counted from the corner of their bounding box.
std::string encode(const MoveSequence& line) {
  PointSet used = line.setup.black | line.setup.white;
  for (const Move& move : line.moves) {
    if (move.point) used.insert(*move.point);
  }
  int left = max_side;
  int top = max_side;
  int right = 0;
  int bottom = 0;
  for (const Point point : used) {
    left = std::min(left, point.column());
    top = std::min(top, point.row());
    right = std::max(right, point.column());
    bottom = std::max(bottom, point.row());
  }

  std::string text;
  const auto put = [&](auto... values) { (text.push_back(static_cast<char>(values)), ...); };
  put(line.size.columns(), line.size.rows(), line.to_move, left == 0, top == 0,
      right == line.size.columns() - 1, bottom == line.size.rows() - 1);
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : line.setup[color]) put(point.column() - left, point.row() - top);
    put(max_side);
  }
  for (const Move& move : line.moves) {
    put(move.color);
    move.point ? put(move.point->column() - left, move.point->row() - top) : put(max_side);
  }
  return text;
}

}  // namespace

std::string canonical_key(const JudgedCase& ko_case) {
  const MoveSequence line = restarted(ko_case.line, ko_case.prefix_length);
  std::string least = encode(line);
  for (int variant = 1; variant < variant_count; ++variant) {
    least = std::min(least, encode(variant_of(line, variant)));
  }
  return least;
}

}  // namespace hoshi::detail::ko
