// Territory, without the points in seki and the false eyes that must be filled.
// lib/reference/territory.cpp gives the rules, and their names.
#pragma once

#include "scoring/eye_space.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// The positions of a batch, from the side of one colour.
struct ColorView {
  const Set& board;
  const Set& mine;  ///< Living stones, as are `theirs`.
  const Set& theirs;
  const Set& my_dead;
  const Set& their_dead;

  ColorView for_opponent() const { return {board, theirs, mine, their_dead, my_dead}; }
  Set open() const { return board - mine - theirs; }
};

/// What one colour has on each board.
struct SideTerritory {
  Set territory;
  Set false_eyes;
  Bits eye_points;
};

/// The gaps that are too narrow for the opponent to come through.
inline Set gates(const ColorView& view) {
  const Set free = view.open() - view.my_dead;
  Set found = masked(none(), free);
  const auto add = [&](Offset across, Offset along) {
    const auto flanked_by = [&](const Set& set) {
      return shifted(set, across) | shifted(set, -across);
    };
    const Set narrow = (free & flanked_by(view.mine)) - flanked_by(view.board - view.mine);
    const Set wide = free - flanked_by(view.board - free);
    const auto towards = [&](Offset step) {
      return narrow & (shifted(narrow, step) | (shifted(wide, step) & shifted(free, -step)));
    };
    found = found | towards(along) | towards(-along);
  };
  add({1, 0}, {0, 1});
  add({0, 1}, {1, 0});
  return found;
}

/// The open points that my stones reach without passing through one of their gates.
inline Set influence(const ColorView& view, const Set& their_gates) {
  const Set open = view.open();
  return adjacent(flood_from(view.mine, open - their_gates)) & open;
}

/// Points with only my stones around, and too few of theirs on the diagonals to cut those apart.
inline Set plain_eyes(const ColorView& view) {
  const Set others = view.board - view.mine;
  const Set& theirs = view.theirs;
  const Set inside = adjacent(view.board, 4);
  return make_set(others, [&](int row) {
    const Bits both = theirs[row - 1] & theirs[row + 1];
    const Bits either = theirs[row - 1] | theirs[row + 1];
    const Bits two = both << 1 | both >> 1 | (either << 1 & either >> 1);
    const Bits cut = two | ((either << 1 | either >> 1) & ~inside[row]);
    return others[row] & ~theirs[row] & ~others.adjacent(row) & ~cut;
  });
}

/// Counts the territory of one colour in any position.
class TerritoryCounter {
 public:
  explicit TerritoryCounter(const ColorView& view)
      : view_(view),
        open_(view.open()),
        their_gates_(gates(view.for_opponent())),
        room_((open_ | view.mine) - their_gates_),
        eye_(influence(view, their_gates_) - influence(view.for_opponent(), gates(view))),
        dead_(view.their_dead & eye_),
        false_(false_points()) {}

  SideTerritory count() const {
    const Set real = eye_ - false_ - adjacent(false_ & dead_);
    const Set leaks = open_ - real;
    const Set mendable = real - adjacent(leaks, 2) - adjacent(leaks & dead_);
    Set eyes = flood_from(mendable, real);
    Set double_eyes = masked(none(), real);

    const Set shut = (real - dead_) - adjacent((open_ | view_.mine) - dead_);
    const Set sound = real - adjacent(leaks);
    for_each_component(real & adjacent(real), real, [&](const Set& points) {
      const EyeSpace space{points, sound & points, dead_ & points, shut & points};
      eyes = eyes | masked(at_least(size_of(space.dead), 5), points);
      double_eyes = double_eyes | masked(nonempty(points & eyes) & space.is_worth_two(), points);
    });

    Set alive = flood_from(double_eyes, room_);
    for_each_component(eyes - alive, room_, [&](const Set& room) {
      alive = alive | masked(are_disconnected(eyes & room, eyes), room);
    });

    const Set enclosed = (flood_from(view_.mine, open_) & open_) - flood_from(view_.theirs, open_);
    const Set to_fill = points_to_fill(eyes);
    SideTerritory result{(enclosed & alive) - to_fill, enclosed & alive & to_fill, none()};
    for_each_component(result.territory, view_.mine | enclosed, [&](const Set& group) {
      const Bits size = size_of(group & result.territory);
      result.eye_points = result.eye_points + choose(at_least(size, 2), broadcast32(2), size);
    });
    return result;
  }

 private:
  Set false_points() const {
    const Set own = eye_ | view_.mine;
    Set found = masked(none(), eye_);
    for_each_point((eye_ & adjacent(own, 2)) - adjacent(eye_, 2), [&](const Set& point) {
      found = found | masked(are_disconnected(adjacent(point) & own, room_ - point), point);
    });
    return found;
  }

  Set points_to_fill(const Set& eyes) const {
    Set found = masked(none(), eye_);
    for_each_point(false_, [&](const Set& point) {
      const Set cut_off = (adjacent(point) & view_.mine) - flood_from(eyes, room_ - point);
      found = found | masked(nonempty(cut_off), point);
    });
    return found | adjacent(found & dead_);
  }

  const ColorView view_;
  const Set open_;
  const Set their_gates_;
  const Set room_;
  const Set eye_;
  const Set dead_;
  const Set false_;
};

/// The count for one colour where every point without a stone is one of the `plain_eyes()`, as at
/// the end of a playout. No eye is false, and a group lives if it has two.
inline SideTerritory count_plain_eyes(const ColorView& view, const Set& eyes) {
  SideTerritory result{eyes, masked(none(), eyes), none()};
  for_each_component(eyes, view.mine | eyes, [&](const Set& group) {
    const Bits lives = at_least(size_of(group & eyes), 2);
    result.eye_points = result.eye_points + (lives & broadcast32(2));
    if (any(nonempty(group) & ~lives)) result.territory = result.territory - masked(~lives, group);
  });
  return result;
}

/// Counts at most `boards_per_register` boards.
inline void count_territory_batch(Shape shape, const Planes* living, const Planes* dead, int count,
                                  Territory* territories) {
  Set stones[] = {Set(shape), Set(shape)};
  Set dead_stones[] = {Set(shape), Set(shape)};
  Bits used = none();
  for (int lane = 0; lane < count; ++lane) set_element(used, lane, ~std::uint32_t{0});
  for (int side = black; side <= white; ++side) {
    stones[side].load(count, living, side);
    if (dead != nullptr) dead_stones[side].load(count, dead, side);
  }
  const auto store = [&](int side, const SideTerritory& result, Bits boards) {
    const Bits sizes = size_of(result.territory);
    for (int lane = 0; lane < count; ++lane) {
      if (element<std::uint32_t>(boards, lane) == 0) continue;
      Territory& territory = territories[lane];
      result.territory.get(lane, territory.points.of[side]);
      result.false_eyes.get(lane, territory.false_eyes.of[side]);
      territory.size[side] = element<int>(sizes, lane);
      territory.eye_points[side] = element<int>(result.eye_points, lane);
    }
  };

  const Set board = make_set(stones[black], [&](int) { return full_row(shape) & used; });
  const ColorView view{board, stones[black], stones[white], dead_stones[black], dead_stones[white]};
  const Set eyes[] = {plain_eyes(view), plain_eyes(view.for_opponent())};
  // On a board one point wide there are no diagonals, and yet every point cuts.
  const bool is_line = shape.columns == 1 || shape.rows == 1;
  const Bits hard = nonempty(is_line ? board : view.open() - eyes[black] - eyes[white]) |
                    nonempty(dead_stones[black] | dead_stones[white]);

  store(black, count_plain_eyes(view, masked(~hard, eyes[black])), all());
  store(white, count_plain_eyes(view.for_opponent(), masked(~hard, eyes[white])), all());
  if (!any(hard)) return;
  const Set hard_stones[] = {masked(hard, stones[black]), masked(hard, stones[white])};
  const Set hard_board = masked(hard, board);
  const ColorView rest{hard_board, hard_stones[black], hard_stones[white], dead_stones[black],
                       dead_stones[white]};
  store(black, TerritoryCounter(rest).count(), hard);
  store(white, TerritoryCounter(rest.for_opponent()).count(), hard);
}

inline void count_territory(Shape shape, const Planes* living, const Planes* dead,
                            std::size_t count, Territory* territories) {
  for_each_batch(count, [&](std::size_t first, int size) {
    count_territory_batch(shape, living + first, dead == nullptr ? nullptr : dead + first, size,
                          territories + first);
  });
}

}  // namespace hoshi::kernels::HOSHI_TARGET
