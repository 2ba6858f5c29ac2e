// What a stone on each lane's point would do, from its surroundings alone.
#pragma once

#include "queue/uniform/surroundings.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::uniform {

/// Arrays are by side, and whatever reads as a statement is a mask.
struct Effects {
  Bytes liberties_before[4];
  Bytes flags_before[4];
  Bytes liberties_left[4];
  Bytes enemy_survives[4];

  // The chain that the stone would be part of.
  Bytes has_friend;
  Bytes label;  ///< That of its first friend.
  Bytes liberties;
  Bytes flags;
  Bytes merges[3];        ///< It joins at least two, three, and four chains.
  LaneBytes absorbed[2];  ///< The labels of the second and the last of those.

  // The enemy chains that it would capture.
  Bytes victim_count;
  LaneBytes victims[2];   ///< The highest and the lowest label, as indexes.
  Bytes captures_one;     ///< It captures one stone and no more.
  LaneBytes victim_step;  ///< From the point to that stone.

  Bytes is_suicide;
  Bytes among_friends;  ///< There are only walls and the mover's stones beside the point.
  Bytes among_enemies;
  Bytes weakest_flags;  ///< The least flags of the chains beside it.
  Bytes overflows;      ///< A chain has more liberties than its entry holds.
};

template <class L>
[[gnu::always_inline]] inline void find_effects(const Surroundings& around, Bytes is_white,
                                                Effects& effects) {
  // A chain loses a pseudo-liberty for each side on which it lies.
  Bytes left[4];
  Bytes is_repeated[4] = {};
  unrolled<4>([&](int i) {
    split(around.chains[i].half, effects.liberties_before[i], effects.flags_before[i]);
    left[i] = subtract_wrapping(effects.liberties_before[i], splat(1));
    for (int j = 0; j < i; ++j) {
      const Bytes same = around.labels[i].all == around.labels[j].all;
      left[i] = add_wrapping(left[i], same);
      left[j] = add_wrapping(left[j], same);
      is_repeated[i] |= same;
    }
  });

  Bytes is_merged[4];
  Bytes empty_sides = splat(4);
  Bytes any_friend = {}, any_enemy = {}, label = {}, liberties = {}, flags = {};
  Bytes victim_count = {}, highest = {}, lowest = splat(-1), victim_flags = {}, victim_step = {};
  Bytes weakest = splat(-1), carried = {};
  unrolled<4>([&](int i) {
    break_up_code();
    const Bytes cell = around.labels[i].all;
    const Bytes its_flags = effects.flags_before[i];
    const Bytes is_friend = is_own(cell, is_white);
    const Bytes is_foe = is_enemy(cell, is_white);
    const Bytes is_wall = cell == wall;
    empty_sides += is_friend | is_foe | is_wall;
    weakest = min_unsigned(weakest, its_flags | is_wall);
    carried =
        max(carried, its_flags & splat(flag::overflow | flag::immortal) & (is_friend | is_foe));

    const Bytes joins = is_friend & ~is_repeated[i];
    is_merged[i] = joins & any_friend;
    label = i == 0 ? cell : select(any_friend, label, cell);
    liberties = add_saturating(liberties, left[i] & joins);
    flags = add_saturating(flags, its_flags & splat(~flag::several_stones) & joins);
    any_friend |= is_friend;
    any_enemy |= is_foe;

    const Bytes dies = is_foe & ((left[i] | (its_flags & flag::immortal)) == 0);
    effects.liberties_left[i] = left[i];
    effects.enemy_survives[i] = is_foe ^ dies;
    victim_count -= dies & ~is_repeated[i];
    highest = max_unsigned(highest, cell & dies);
    lowest = min_unsigned(lowest, cell | ~dies);
    victim_flags |= its_flags & dies;
    victim_step |= dies & splat(L::sides[i]);
  });
  break_up_code();
  liberties = add_saturating(liberties, empty_sides);

  effects.has_friend = any_friend;
  effects.label = label;
  effects.liberties = liberties;
  effects.flags = flags | (any_friend & flag::several_stones);
  effects.merges[0] = is_merged[1] | is_merged[2] | is_merged[3];
  effects.merges[1] =
      (is_merged[1] & is_merged[2]) | ((is_merged[1] | is_merged[2]) & is_merged[3]);
  effects.merges[2] = is_merged[1] & is_merged[2] & is_merged[3];
  const auto label_if = [&](int i, Bytes otherwise) {
    return select(is_merged[i], around.labels[i].all, otherwise);
  };
  effects.absorbed[0].all = label_if(1, label_if(2, around.labels[3].all));
  effects.absorbed[1].all = label_if(3, around.labels[2].all);

  effects.victim_count = victim_count;
  effects.victims[0].all = highest;
  effects.victims[1].all = lowest;
  effects.captures_one = (victim_count == 1) & (victim_flags == 0);
  effects.victim_step.all = victim_step;

  const Bytes is_enclosed = empty_sides == 0;
  effects.is_suicide = (liberties | victim_count | (flags & flag::immortal)) == 0;
  effects.among_friends = is_enclosed & ~any_enemy;
  effects.among_enemies = is_enclosed & ~any_friend;
  effects.weakest_flags = weakest;
  effects.overflows = (carried > 0) | ((liberties == splat(max_liberties + 1)) & (flags > -1));
}

/// The diagonal points of an enclosed point, counted as its owner sees them. An edge counts as one
/// enemy stone.
struct Corners {
  Bytes enemy;
  Bytes doubtful;  ///< Those that the enemy has, or may yet get.
  Bytes half_sealed;
};

[[gnu::always_inline]] inline Corners count_corners(const Surroundings& around,
                                                    Bytes owner_is_white) {
  Corners count = {};
  count.enemy -= (around.corners[0] == wall) | (around.corners[3] == wall);
  for (const Bytes cell : around.corners) {
    count.enemy -= is_enemy(cell, owner_is_white);
    count.doubtful -= min_unsigned(cell, splat(half_sealed)) == cell;
    count.half_sealed -= cell == half_sealed;
  }
  count.doubtful += count.enemy;
  return count;
}

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::uniform
