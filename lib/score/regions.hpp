// Neighbours and connected parts of sets of points.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "hoshi/area.hpp"
#include "hoshi/point_set.hpp"

namespace hoshi::detail::scoring {

/// The points of `within` that are in `set` or beside it.
inline PointSet dilate(const PointSet& set, const PointSet& within) {
  std::array<std::uint32_t, max_side> rows{};
  for (int row = 0; row < max_side; ++row) {
    rows[row] = set.row(row) | set.row(row) << 1 | set.row(row) >> 1;
  }
  for (int row = 1; row < max_side; ++row) rows[row] |= set.row(row - 1);
  for (int row = 1; row < max_side; ++row) rows[row - 1] |= set.row(row);
  return std::bit_cast<PointSet>(rows) & within;
}

/// The points of `within` that a path inside it joins to `seeds`, or to a point beside them.
inline PointSet flood(const PointSet& seeds, const PointSet& within) {
  PointSet reached = dilate(seeds, within);
  for (PointSet before; reached != before;) {
    before = reached;
    reached = dilate(reached, within);
  }
  return reached;
}

/// The connected parts of a set: chains, if it holds the stones of one colour.
inline std::vector<PointSet> connected_components(PointSet set) {
  std::vector<PointSet> found;
  while (!set.empty()) {
    found.push_back(flood({*set.begin()}, set));
    set -= found.back();
  }
  return found;
}

/// The empty points that reach one colour alone.
inline ByColor<PointSet> enclosed(BoardSize size, const Stones& stones) {
  const ByColor<PointSet> owned = count_area(size, {&stones, 1})->front().owned;
  return {owned.black - stones.black, owned.white - stones.white};
}

inline bool overlap(const PointSet& a, const PointSet& b) { return !(a & b).empty(); }

}  // namespace hoshi::detail::scoring
