// D. B. Benson's unconditional life: the largest set of chains in which each has two vital
// regions that only chains of the set enclose.
#include <algorithm>
#include <vector>

#include "hoshi/life.hpp"
#include "score/regions.hpp"

namespace hoshi {
namespace {

/// A connected part of the points without a stone of the colour.
struct Region {
  PointSet points;
  PointSet empty;
  PointSet wall;
};

/// Whether the opponent cannot play in the region but on a liberty of the chain.
bool is_vital(const Region& region, const PointSet& chain) {
  return detail::scoring::overlap(region.wall, chain) &&
         detail::scoring::dilate(chain, region.empty) == region.empty;
}

}  // namespace

UnconditionalLife unconditional_life(const Board& board, Color color) {
  const PointSet& own = board.stones()[color];
  std::vector<PointSet> chains = detail::scoring::connected_components(own);
  std::vector<Region> regions;
  for (const PointSet& points :
       detail::scoring::connected_components(PointSet::all(board.size()) - own)) {
    regions.push_back(
        {points, points & board.empty_points(), detail::scoring::dilate(points, own)});
  }

  UnconditionalLife life{.stones = own};
  const auto can_be_captured = [&](const PointSet& chain) {
    const auto serves = [&](const Region& region) { return is_vital(region, chain); };
    if (std::count_if(regions.begin(), regions.end(), serves) >= 2) return false;
    life.stones -= chain;
    return true;
  };
  while (std::erase_if(chains, can_be_captured) > 0) {
    std::erase_if(regions,
                  [&](const Region& region) { return !(region.wall - life.stones).empty(); });
  }

  // An eye of the opponent's would need a point that touches no stone of the wall. In a vital
  // region each such point holds a stone, which only the owner's own capture could lift.
  for (const Region& region : regions) {
    if (region.wall.empty()) continue;
    const PointSet inner = region.points - detail::scoring::dilate(region.wall, region.points);
    const auto served = [&](const PointSet& chain) { return is_vital(region, chain); };
    if (inner.size() < 2 || std::any_of(chains.begin(), chains.end(), served)) {
      life.territory |= region.points;
    }
  }
  return life;
}

}  // namespace hoshi
