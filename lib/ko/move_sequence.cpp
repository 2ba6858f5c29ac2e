#include "ko/move_sequence.hpp"

#include <algorithm>

#include "hoshi/board.hpp"

namespace hoshi::detail::ko {
namespace {

/// The line with `place` applied to every point, without the setup stones that leave the board.
template <class Place>
MoveSequence moved(const MoveSequence& line, BoardSize size, Place place) {
  MoveSequence result{size, {}, line.to_move, line.moves};
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : line.setup[color]) {
      if (size.contains(place(point))) result.setup[color].insert(place(point));
    }
  }
  for (Move& move : result.moves) {
    if (move.point) move.point = place(*move.point);
  }
  return result;
}

}  // namespace

bool MoveSequence::has_two_passes() const {
  const auto both_pass = [](const Move& a, const Move& b) { return a.is_pass() && b.is_pass(); };
  return std::adjacent_find(moves.begin(), moves.end(), both_pass) != moves.end();
}

MoveSequence restarted(const MoveSequence& line, std::size_t count) {
  if (count == 0) return line;
  Board board = *Board::from_stones(line.size, line.setup);
  const auto rest = line.moves.begin() + static_cast<std::ptrdiff_t>(count);
  for (auto move = line.moves.begin(); move != rest; ++move) {
    if (move->point) board.play_unchecked(move->color, *move->point);
  }
  return {line.size, board.stones(), opponent(rest[-1].color), {rest, line.moves.end()}};
}

MoveSequence played_out(const MoveSequence& line) {
  // Backwards, so that the passes come first and a stone completes the position.
  MoveSequence result{line.size};
  ByColor<PointSet::Iterator> next{line.setup.black.begin(), line.setup.white.begin()};
  const PointSet::Iterator none;
  for (Color color = opponent(line.to_move);
       next.black != none || next.white != none || color == Color::black; color = opponent(color)) {
    result.moves.push_back(next[color] == none ? Move::pass(color) : Move{color, *next[color]++});
  }
  std::reverse(result.moves.begin(), result.moves.end());
  result.moves.insert(result.moves.end(), line.moves.begin(), line.moves.end());
  return result;
}

MoveSequence variant_of(const MoveSequence& line, int variant) {
  const Symmetry symmetry(variant);
  MoveSequence result =
      moved(line, symmetry(line.size), [&](Point point) { return symmetry(point, line.size); });
  if (variant >= Symmetry::count) {
    std::swap(result.setup.black, result.setup.white);
    result.to_move = opponent(result.to_move);
    for (Move& move : result.moves) move.color = opponent(move.color);
  }
  return result;
}

std::optional<MoveSequence> cropped(const MoveSequence& line, Point corner, BoardSize size) {
  MoveSequence result = moved(line, size, [&](Point point) {
    return Point(point.column() - corner.column(), point.row() - corner.row());
  });
  for (const Move& move : result.moves) {
    if (move.point && !size.contains(*move.point)) return std::nullopt;
  }
  return result;
}

}  // namespace hoshi::detail::ko
