#include "conform/genmove_probe.hpp"

#include <utility>

namespace hoshi::detail::conform {
namespace {

Color fill_color(Point point, BoardSize size) {
  return 2 * point.column() < size.columns() ? Color::black : Color::white;
}

/// Up to two points for each colour that lie among unused points of its half.
PointSet eyes_among(const PointSet& unused, BoardSize size) {
  PointSet eyes;
  ByColor<int> count;
  for (const Point point : unused) {
    const Color color = fill_color(point, size);
    bool is_surrounded = count[color] < 2;
    for (int index = 0; index < 9 && is_surrounded; ++index) {
      const Point near(point.column() + index % 3 - 1, point.row() + index / 3 - 1);
      is_surrounded = !size.contains(near) || (unused.contains(near) && !eyes.contains(near) &&
                                               fill_color(near, size) == color);
    }
    if (!is_surrounded) continue;
    eyes.insert(point);
    ++count[color];
  }
  return eyes;
}

}  // namespace

MoveSequence as_genmove_probe(const JudgedCase& ko_case) {
  MoveSequence line = ko::restarted(ko_case.line, ko_case.prefix_length);
  const std::optional<JudgedCase> model = judge(line);
  if (!model) return ko_case.line;

  PointSet unused = PointSet::all(line.size) - line.setup.black - line.setup.white;
  for (const Move& move : line.moves) {
    if (move.point) unused.erase(*move.point);
  }
  const auto try_stone = [&](Color color, Point point) {
    MoveSequence fuller = line;
    fuller.setup[color].insert(point);
    std::optional<JudgedCase> judged = judge(std::move(fuller));
    const bool is_equivalent = judged && judged->classification == model->classification &&
                               judged->verdicts == model->verdicts;
    if (is_equivalent) line = std::move(judged->line);
    return is_equivalent;
  };
  for (const Point point : unused - eyes_among(unused, line.size)) {
    const Color color = fill_color(point, line.size);
    if (!try_stone(color, point)) try_stone(opponent(color), point);
  }
  return ko::played_out(line);
}

MoveSequence without_history(const MoveSequence& line, std::size_t moves) {
  return ko::played_out(ko::restarted(line, line.moves.size() - moves));
}

}  // namespace hoshi::detail::conform
