// Tromp-Taylor area scoring of several boards at once.
#pragma once

#include "scoring/flood.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Turns the stones of each colour into the points that it owns.
[[gnu::noinline]] inline void stones_to_area(Shape shape, PlaneBatch (&planes)[2]) {
  PlaneBatch empty(shape.rows);
  for (int row = 0; row < shape.rows; ++row) {
    empty[row] = full_row(shape) & ~(planes[black][row] | planes[white][row]);
  }
  flood_each<2>(planes, empty);
  for (int row = 0; row < shape.rows; ++row) {
    const Bits shared = planes[black][row] & planes[white][row];
    planes[black][row] ^= shared;
    planes[white][row] ^= shared;
  }
}

/// Counts the first `count` boards, and overwrites their `stones`. It need write only the first
/// `rows` rows of each area.
inline void count_area_batch(Shape shape, PlaneBatch (&stones)[2], int count, int rows,
                             Area* areas) {
  stones_to_area(shape, stones);
  const Bits sizes[] = {stones[black].sizes(), stones[white].sizes()};
  for (int side = black; side <= white; ++side) {
    stones[side].store(count, rows, [&](int board) { return &areas[board].owned.of[side]; });
  }
  for (int board = 0; board < count; ++board) {
    areas[board].lead = element<int>(sizes[black], board) - element<int>(sizes[white], board);
  }
}

inline void count_area(Shape shape, const Planes* stones, std::size_t count, Area* areas) {
  for_each_batch(count, [&](std::size_t first, int size) {
    PlaneBatch planes[] = {PlaneBatch(shape.rows), PlaneBatch(shape.rows)};
    for (int side = black; side <= white; ++side) planes[side].load(size, stones + first, side);
    count_area_batch(shape, planes, size, max_side, areas + first);
  });
}

}  // namespace hoshi::kernels::HOSHI_TARGET
