#include "life/bent_four.hpp"

#include <algorithm>

#include "hoshi/symmetry.hpp"
#include "life/ownership.hpp"
#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

/// Three stones with a liberty at each end. Their owner can make a bent four whenever it suits.
struct CornerShape {
  PointSet stones;
  PointSet liberties;
};

constexpr std::array<CornerShape, 2> shapes{{
    {{{0, 0}, {1, 0}, {2, 0}}, {{0, 1}, {3, 0}}},
    {{{0, 1}, {0, 0}, {1, 0}}, {{0, 2}, {2, 0}}},
}};

/// The group of `color` round the shape, if the shape is its only eye and it is in no other seki.
PointSet group_killed_by(const Board& board, Color color, const CornerShape& shape,
                         const LifeEstimate& life) {
  const PointSet all = PointSet::all(board.size());
  const PointSet& own = board.stones()[color];
  const PointSet eye = shape.stones | shape.liberties;
  const PointSet enemies = board.stones()[opponent(color)];
  if (!(shape.stones - enemies).empty() || !(shape.liberties - board.empty_points()).empty() ||
      !(scoring::dilate(eye, all) - eye - own).empty()) {
    return {};
  }
  const PointSet walls = enemies - life.dead - eye;
  const PointSet inside = scoring::flood(eye, all - walls);
  // A liberty that no wall touches may be a second eye, and a wall that is short of liberties a
  // seki.
  const PointSet spare = inside - eye - own - scoring::dilate(walls, all);
  const PointSet around = scoring::dilate(inside, walls);
  const bool has_weak_wall = std::any_of(around.begin(), around.end(), [&](Point stone) {
    return (board.liberty_points(stone) - inside).empty();
  });
  return spare.empty() && !has_weak_wall ? inside & own : PointSet();
}

}  // namespace

void kill_bent_fours(const Board& board, LifeEstimate& life) {
  const BoardSize size = board.size();
  if (std::min(size.columns(), size.rows()) < 5) return;
  for (int number = 0; number < Symmetry::count; ++number) {
    const Symmetry symmetry(number);
    for (const CornerShape& upright : shapes) {
      // A transposing symmetry maps the transposed board onto this one.
      const CornerShape shape{symmetry(upright.stones, symmetry(size)),
                              symmetry(upright.liberties, symmetry(size))};
      for (const Color color : {Color::black, Color::white}) {
        const PointSet group = group_killed_by(board, color, shape, life);
        if (group.empty()) continue;
        life.dead = (life.dead | group) - shape.stones;
        life.unclear -= group | shape.stones;
        for (const Point point : group | shape.stones | shape.liberties) {
          life.ownership[size.index(point)] = static_cast<float>(-sign(color));
        }
      }
    }
  }
}

}  // namespace hoshi::detail::life
