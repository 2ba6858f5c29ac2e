// Counts connected components without visiting them: by Euler's formula, their number is that of
// the runs within rows, minus that of the joints between rows, plus that of the holes. Holes are
// rare.
#pragma once

#include "scoring/sets.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// A hole is an 8-connected component of the rest of the board that reaches no edge.
inline Bits count_holes(const Set& set, const Set& board, const Set& edge) {
  Set rest = board - set;
  Set part = rest & edge;
  Bits holes = none();
  while (true) {
    flood<Connectivity::eight>(part, rest);
    rest = rest - part;
    const Bits more = nonempty(rest);
    if (!any(more)) return holes;
    holes = holes + (more & broadcast32(1));
    part = first(rest);
  }
}

inline Bits count_components(const Set& set, const Set& board, const Set& edge) {
  const auto starts = [](Bits row) { return row & ~(row << 1); };
  const Set runs = make_set(set, [&](int row) { return starts(set[row]); });
  const Set joints = make_set(set, [&](int row) { return starts(set[row] & set[row + 1]); });
  return size_of(runs) + count_holes(set, board, edge) - size_of(joints);
}

inline void count_groups(Shape shape, const Planes* owned, std::size_t count, Groups* groups) {
  Set set(shape);
  const Set board = make_set(set, [&](int) { return full_row(shape); });
  const Set edge = board - adjacent(board, 4);
  for_each_batch(count, [&](std::size_t start, int size) {
    for (int side = black; side <= white; ++side) {
      set.load(size, owned + start, side);
      const Bits components = count_components(set, board, edge);
      for (int lane = 0; lane < size; ++lane) {
        groups[start + lane].of[side] = element<int>(components, lane);
      }
    }
  });
}

}  // namespace hoshi::kernels::HOSHI_TARGET
