// Whether one eye space is worth two eyes. lib/reference/territory.cpp gives the rules, and their
// names.
#pragma once

#include "scoring/sets.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// One eye space on each board. Its tests return masks of boards.
struct EyeSpace {
  Set points;
  Set sound;  ///< Not beside a leak.
  Set dead;   ///< The opponent's dead stones.
  Set shut;   ///< Empty, with nothing but those stones around.

  Bits is_worth_two() const {
    Bits two = is_roomy() | holds_a_living_shape();
    two |= is_split_by_a_stone(masked(~two, points - dead));
    return two | is_split_by_a_wall(masked(~two, (points - dead) & adjacent(points, 3)));
  }

 private:
  Bits is_roomy() const {
    const Bits size = size_of(sound);
    const Bits in_the_way = size_of(dead & adjacent(points, 2));
    const auto has_spare = [&](int least) {
      constexpr int bias = max_side * max_side;
      return at_least(size + broadcast32(bias) - in_the_way, bias + least);
    };
    return has_spare(6) | (has_spare(5) & at_least(size, 7) & ~nonempty(dead & adjacent(dead)));
  }

  Bits holds_a_living_shape() const {
    if (!any(nonempty(dead))) return none();
    const Bits one_shut = nonempty(shut) & ~at_least(size_of(shut), 2);
    const Set shape = dead | masked(one_shut & are_disconnected(dead, dead), shut);

    // A killing shape is a point and its neighbours, and one more if that completes a square.
    const Set pairs = shape & shifted(shape, {1, 0});
    Bits largest_killing =
        broadcast32(2) + (nonempty(pairs & shifted(pairs, {0, 1})) & broadcast32(1));
    for (int neighbors = 2; neighbors <= 4; ++neighbors) {
      largest_killing =
          largest_killing + (nonempty(shape & adjacent(shape, neighbors)) & broadcast32(1));
    }
    const Bits is_larger = at_least(size_of(shape) + broadcast32(8) - largest_killing, 9);
    return at_least(size_of(dead), 7) | (is_larger & ~are_disconnected(shape, shape));
  }

  Bits is_split_by_a_stone(const Set& candidates) const {
    Bits split = none();
    for_each_point(candidates & adjacent(points, 2), [&](const Set& stone) {
      const Set rest = points - stone;
      const Bits captures = nonempty(rest - flood_from(rest - dead, rest));
      split |= nonempty(stone) & are_disconnected(sound - stone, rest) &
               (captures | ~nonempty(stone & shut));
    });
    return split;
  }

  Bits is_split_by_a_wall(const Set& candidates) const {
    Bits split = none();
    const Offset steps[] = {{1, 0}, {0, 1}};
    for (const Offset step : steps) {
      for_each_point(candidates & shifted(candidates, step), [&](const Set& stone) {
        const Set wall = stone | shifted(stone, -step);
        const Set left = sound - wall;
        split |=
            nonempty(stone) & at_least(size_of(left), 3) & are_disconnected(left, points - wall);
      });
    }
    return split;
  }
};

}  // namespace hoshi::kernels::HOSHI_TARGET
