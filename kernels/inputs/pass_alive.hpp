// The areas of KataGo's inputs: a count by area in which Benson's algorithm has found the stones
// that are certainly dead. A region is a connected part of the points without a stone of one side.
#pragma once

#include "hoshi_kernels/inputs.hpp"
#include "stepping/chain_board/grid.hpp"

namespace hoshi::kernels::HOSHI_TARGET::inputs {

/// Returns the chains of `own` that cannot be captured even if their owner always passes. A region
/// is vital to a chain that touches all its `playable` points.
template <int words, class Points = Bitboard<words>>
Points pass_alive_stones(const BitGrid<words>& grid, const Points& own, const Points& playable) {
  const Points regions = grid.all() - own;
  Points eyes = regions - grid.flood(playable - grid.beside(own), regions);
  Points alive = own;
  for (Points before{}; !(before == alive);) {
    before = alive;
    alive = grid.flood(grid.beside(eyes), alive);
    eyes -= grid.flood(grid.beside(own - alive), eyes);
    for (Points rest = alive, chain; rest.any(); rest -= chain) {
      if (eyes.count() < 2) return {};
      chain = grid.flood(grid.only(rest.first()), rest);
      const Points around = grid.beside(chain);
      const Points touched = grid.flood(around, eyes);
      const Points vital = touched - grid.flood(playable - around, touched);
      if (vital.any() && !(grid.flood(grid.only(vital.first()), vital) == vital)) continue;
      alive -= chain;
      eyes -= touched;
    }
  }
  return alive;
}

/// Returns the pass-alive stones of `own`, with the regions that only they enclose and that are
/// empty or leave the opponent no room for two eyes.
template <int words, class Points = Bitboard<words>>
Points pass_alive_area(const BitGrid<words>& grid, const Points& own, const Points& other,
                       bool multi_stone_suicide) {
  const Points regions = grid.all() - own;
  const Points alive =
      pass_alive_stones(grid, own, multi_stone_suicide ? regions : regions - other);
  if (!alive.any()) return alive;
  Points enclosed = regions - grid.flood(grid.beside(own - alive), regions);
  const Points inner = regions - grid.beside(own);
  for (Points rest = enclosed & other, region; rest.any(); rest -= region) {
    region = grid.flood(grid.only(rest.first()), enclosed);
    if ((region & inner).count() > 1) enclosed -= region;
  }
  return alive | enclosed;
}

inline void find_areas(Shape shape, const TreePosition& position, bool multi_stone_suicide,
                       bool seki_tax, Planes& areas) {
  with_bitboard_for(shape, [&]<int words>() {
    using Points = Bitboard<words>;
    const BitGrid<words>& grid = BitGrid<words>::of(shape);
    const Points stones[2] = {grid.pack(position.entry.stones.of[black]),
                              grid.pack(position.entry.stones.of[white])};
    const Points empty = grid.all() - stones[black] - stones[white];
    Points safe[2];
    Points reached[2];
    for (int side = 0; side < 2; ++side) {
      safe[side] = pass_alive_area(grid, stones[side], stones[side ^ 1], multi_stone_suicide);
      reached[side] = grid.flood(grid.beside(stones[side]), empty);
    }
    const Points neutral = (reached[black] & reached[white]) - safe[black] - safe[white];
    for (int side = 0; side < 2; ++side) {
      const Points claimed = stones[side] | (reached[side] - reached[side ^ 1]);
      Points area = safe[side] | (claimed - safe[side ^ 1]);
      if (seki_tax) {
        const Points in_atari = grid.pack(position.at_most[0]) & stones[side];
        area -= grid.flood(grid.beside(neutral) | in_atari, area) - stones[side];
      }
      grid.unpack(area, areas.of[side]);
    }
  });
}

}  // namespace hoshi::kernels::HOSHI_TARGET::inputs
