// Territory, without the points in seki and the false eyes that must be filled.
// docs/scoring.md gives the rules, and their names.
#pragma once

#include "generic/eye_space.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// The positions of a batch, from the side of one colour.
struct View {
  const Set& board;
  const Set& mine;  ///< Living stones, as are `theirs`.
  const Set& theirs;
  const Set& my_dead;
  const Set& their_dead;

  View turned() const { return {board, theirs, mine, their_dead, my_dead}; }
  Set open() const { return board - mine - theirs; }
};

/// What one colour has on each board.
struct SideTerritory {
  Set territory;
  Set false_eyes;
  Bits eye_points;
};

/// The gaps that are too narrow for the opponent to come through.
inline Set gates(const View& view) {
  const Set free = view.open() - view.my_dead;
  Set found = only(none(), free);
  const auto add = [&](Step across, Step along) {
    const auto flanked_by = [&](const Set& set) { return look(set, across) | look(set, -across); };
    const Set narrow = (free & flanked_by(view.mine)) - flanked_by(view.board - view.mine);
    const Set wide = free - flanked_by(view.board - free);
    const auto towards = [&](Step step) {
      return narrow & (look(narrow, step) | (look(wide, step) & look(free, -step)));
    };
    found = found | towards(along) | towards(-along);
  };
  add({1, 0}, {0, 1});
  add({0, 1}, {1, 0});
  return found;
}

/// The open points that my stones reach without passing through one of their gates.
inline Set influence(const View& view, const Set& their_gates) {
  const Set open = view.open();
  return beside(reach(view.mine, open - their_gates)) & open;
}

/// Points with only my stones around, and too few of theirs on the diagonals to cut those apart.
inline Set plain_eyes(const View& view) {
  const Set others = view.board - view.mine;
  const Set& theirs = view.theirs;
  const Set inside = beside(view.board, 4);
  return make_set(others, [&](int row) {
    const Bits both = theirs[row - 1] & theirs[row + 1];
    const Bits either = theirs[row - 1] | theirs[row + 1];
    const Bits two = both << 1 | both >> 1 | (either << 1 & either >> 1);
    const Bits cut = two | ((either << 1 | either >> 1) & ~inside[row]);
    return others[row] & ~theirs[row] & ~others.beside(row) & ~cut;
  });
}

/// The count of any position, for one colour.
class TerritoryCounter {
 public:
  explicit TerritoryCounter(const View& view)
      : view_(view),
        open_(view.open()),
        their_gates_(gates(view.turned())),
        room_((open_ | view.mine) - their_gates_),
        eye_(influence(view, their_gates_) - influence(view.turned(), gates(view))),
        dead_(view.their_dead & eye_),
        false_(false_points()) {}

  SideTerritory holding() const {
    const Set real = eye_ - false_ - beside(false_ & dead_);
    const Set leaks = open_ - real;
    const Set mendable = real - beside(leaks, 2) - beside(leaks & dead_);
    Set eyes = reach(mendable, real);
    Set double_eyes = only(none(), real);

    const Set shut = (real - dead_) - beside((open_ | view_.mine) - dead_);
    const Set sound = real - beside(leaks);
    for_each_part(real & beside(real), real, [&](const Set& points) {
      const EyeSpace space{points, sound & points, dead_ & points, shut & points};
      eyes = eyes | only(at_least(size_of(space.dead), 5), points);
      double_eyes = double_eyes | only(where(points & eyes) & space.is_worth_two(), points);
    });

    Set alive = reach(double_eyes, room_);
    for_each_part(eyes - alive, room_, [&](const Set& room) {
      alive = alive | only(are_apart(eyes & room, eyes), room);
    });

    const Set enclosed = (reach(view_.mine, open_) & open_) - reach(view_.theirs, open_);
    const Set to_fill = points_to_fill(eyes);
    SideTerritory holding{(enclosed & alive) - to_fill, enclosed & alive & to_fill, none()};
    for_each_part(holding.territory, view_.mine | enclosed, [&](const Set& group) {
      const Bits size = size_of(group & holding.territory);
      holding.eye_points = holding.eye_points + choose(at_least(size, 2), for_each_board(2), size);
    });
    return holding;
  }

 private:
  Set false_points() const {
    const Set own = eye_ | view_.mine;
    Set found = only(none(), eye_);
    for_each_point((eye_ & beside(own, 2)) - beside(eye_, 2), [&](const Set& point) {
      found = found | only(are_apart(beside(point) & own, room_ - point), point);
    });
    return found;
  }

  Set points_to_fill(const Set& eyes) const {
    Set found = only(none(), eye_);
    for_each_point(false_, [&](const Set& point) {
      const Set cut_off = (beside(point) & view_.mine) - reach(eyes, room_ - point);
      found = found | only(where(cut_off), point);
    });
    return found | beside(found & dead_);
  }

  const View view_;
  const Set open_;
  const Set their_gates_;
  const Set room_;
  const Set eye_;
  const Set dead_;
  const Set false_;
};

/// The count for one colour where every point without a stone is one of the `plain_eyes()`, as at
/// the end of a playout. No eye is false, and a group lives if it has two.
inline SideTerritory count_plain_eyes(const View& view, const Set& eyes) {
  SideTerritory holding{eyes, only(none(), eyes), none()};
  for_each_part(eyes, view.mine | eyes, [&](const Set& group) {
    const Bits lives = at_least(size_of(group & eyes), 2);
    holding.eye_points = holding.eye_points + (lives & for_each_board(2));
    if (any(where(group) & ~lives)) holding.territory = holding.territory - only(~lives, group);
  });
  return holding;
}

/// Counts at most `boards_per_register` boards.
inline void count_territory_batch(Shape shape, const Planes* living, const Planes* dead, int count,
                                  Territory* territories) {
  Set stones[] = {Set(shape), Set(shape)};
  Set taken[] = {Set(shape), Set(shape)};
  Bits used = none();
  for (int lane = 0; lane < count; ++lane) set_element(used, lane, ~std::uint32_t{0});
  for (int side = black; side <= white; ++side) {
    stones[side].load(count, living, side);
    if (dead != nullptr) taken[side].load(count, dead, side);
  }
  const auto store = [&](int side, const SideTerritory& holding, Bits boards) {
    const Bits sizes = size_of(holding.territory);
    for (int lane = 0; lane < count; ++lane) {
      if (element<std::uint32_t>(boards, lane) == 0) continue;
      Territory& territory = territories[lane];
      holding.territory.get(lane, territory.points.of[side]);
      holding.false_eyes.get(lane, territory.false_eyes.of[side]);
      territory.size[side] = element<int>(sizes, lane);
      territory.eye_points[side] = element<int>(holding.eye_points, lane);
    }
  };

  const Set board = make_set(stones[black], [&](int) { return full_row(shape) & used; });
  const View view{board, stones[black], stones[white], taken[black], taken[white]};
  const Set eyes[] = {plain_eyes(view), plain_eyes(view.turned())};
  // On a board one point wide there are no diagonals, and yet every point cuts.
  const bool is_line = shape.columns == 1 || shape.rows == 1;
  const Bits hard = where(is_line ? board : view.open() - eyes[black] - eyes[white]) |
                    where(taken[black] | taken[white]);

  store(black, count_plain_eyes(view, only(~hard, eyes[black])), all());
  store(white, count_plain_eyes(view.turned(), only(~hard, eyes[white])), all());
  if (!any(hard)) return;
  const Set hard_stones[] = {only(hard, stones[black]), only(hard, stones[white])};
  const Set hard_board = only(hard, board);
  const View rest{hard_board, hard_stones[black], hard_stones[white], taken[black], taken[white]};
  store(black, TerritoryCounter(rest).holding(), hard);
  store(white, TerritoryCounter(rest.turned()).holding(), hard);
}

inline void count_territory(Shape shape, const Planes* living, const Planes* dead,
                            std::size_t count, Territory* territories) {
  for_each_batch(count, [&](std::size_t first, int size) {
    count_territory_batch(shape, living + first, dead == nullptr ? nullptr : dead + first, size,
                          territories + first);
  });
}

}  // namespace hoshi::kernels::HOSHI_TARGET
