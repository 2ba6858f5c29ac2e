#include "ko/engine_test/genmove_probe.hpp"

#include <utility>

namespace hoshi::detail::ko {
namespace {

Color filler(Point point, BoardSize size) {
  return 2 * point.column() < size.columns() ? Color::black : Color::white;
}

/// Up to two points for each colour that lie amid idle points of its half.
PointSet eyes_among(const PointSet& idle, BoardSize size) {
  PointSet eyes;
  ByColor<int> count;
  for (const Point point : idle) {
    const Color color = filler(point, size);
    bool is_sheltered = count[color] < 2;
    for (int index = 0; index < 9 && is_sheltered; ++index) {
      const Point near(point.column() + index % 3 - 1, point.row() + index / 3 - 1);
      is_sheltered = !size.contains(near) ||
                     (idle.contains(near) && !eyes.contains(near) && filler(near, size) == color);
    }
    if (!is_sheltered) continue;
    eyes.insert(point);
    ++count[color];
  }
  return eyes;
}

}  // namespace

board::MoveSequence as_genmove_probe(const KoCase& ko_case) {
  board::MoveSequence line = board::restarted(ko_case.line, ko_case.opening);
  const std::optional<KoCase> model = judge(line);
  if (!model) return ko_case.line;

  PointSet idle = PointSet::all(line.size) - line.setup.black - line.setup.white;
  for (const Move& move : line.moves) {
    if (move.point) idle.erase(*move.point);
  }
  const auto try_stone = [&](Color color, Point point) {
    board::MoveSequence fuller = line;
    fuller.setup[color].insert(point);
    std::optional<KoCase> judged = judge(std::move(fuller));
    const bool is_alike = judged && judged->classification == model->classification &&
                          judged->verdicts == model->verdicts;
    if (is_alike) line = std::move(judged->line);
    return is_alike;
  };
  for (const Point point : idle - eyes_among(idle, line.size)) {
    const Color color = filler(point, line.size);
    if (!try_stone(color, point)) try_stone(opponent(color), point);
  }
  return board::played_out(line);
}

board::MoveSequence without_history(const board::MoveSequence& line, std::size_t moves) {
  return board::played_out(board::restarted(line, line.moves.size() - moves));
}

}  // namespace hoshi::detail::ko
