#include "search/passing.hpp"

#include <algorithm>

#include "hoshi/area.hpp"
#include "life/ownership.hpp"
#include "life/policy.hpp"

namespace hoshi::detail {
namespace {

constexpr int playouts = 64;
constexpr double sure = 0.8;  // The lead on a point that is kept in nine playouts out of ten.

Ownership after_a_pass(const PatternBoard& position, Color passer, Random& random) {
  const BoardSize size = position.board().size();
  Ownership ownership(size);
  while (ownership.count() < playouts) {
    PatternBoard end = position;
    end.pass();
    play_out(end, opponent(passer), random);
    ownership.add(end, PointSet::all(size));
  }
  return ownership;
}

bool is_open(const PatternBoard& position, Color to_move, const ByColor<PointSet>& owned) {
  const PointSet neutral = position.board().empty_points() - owned.black - owned.white;
  return std::any_of(neutral.begin(), neutral.end(), [&](Point point) {
    return is_sensible(position, to_move, point) || position.board().ko_point(to_move) == point;
  });
}

}  // namespace

Stage stage_of(const PatternBoard& position, Color to_move, bool capture_dead, Random& random) {
  const Board& board = position.board();
  if (capture_dead && is_open(position, to_move, count_area(board).owned)) return Stage::open;

  const Ownership ownership = after_a_pass(position, to_move, random);
  Stones living = board.stones();
  for (const Color color : {Color::black, Color::white}) {
    for (const Point stone : board.stones()[color]) {
      if (!capture_dead && sign(color) * ownership.at(stone) < 0) living[color].erase(stone);
    }
  }
  const ByColor<PointSet> owned = count_area(board.size(), {&living, 1})->front().owned;
  if (is_open(position, to_move, owned)) return Stage::open;
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : owned[color]) {
      if (sign(color) * ownership.at(point) < sure) return Stage::closed;
    }
  }
  return Stage::settled;
}

}  // namespace hoshi::detail
