#include "life/borders.hpp"

#include "life/ownership.hpp"
#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

constexpr double firmly_owned = 0.7;
constexpr double barely_owned = 0.25;
/// Fewer points may be neutral ones that only one side can fill.
constexpr int least_open_territory = 3;
/// How far from such territory the stones that it leaks to are looked for.
constexpr int widest_gap = 3;

}  // namespace

Borders inspect_borders(BoardSize size, const Stones& living, std::span<const float> ownership) {
  const PointSet stones = living.black | living.white;
  const PointSet empty = PointSet::all(size) - stones;
  const ByColor<PointSet> territory = scoring::enclosed(size, living);
  const PointSet neutral = empty - territory.black - territory.white;

  const PointSet open_ground = empty - scoring::dilate(stones, empty);
  PointSet at_stake = neutral & open_ground;
  int unclaimed = 0;  // Territory only because the other side has not come yet.
  ByColor<PointSet> unenclosed;
  for (const Color color : {Color::black, Color::white}) {
    PointSet firm;
    for (const Point point : empty) {
      const double share = sign(color) * static_cast<double>(ownership[size.index(point)]);
      if (share > firmly_owned) firm.insert(point);
      if (share < barely_owned && territory[color].contains(point) && open_ground.contains(point))
        ++unclaimed;
    }
    for (const PointSet& area : scoring::connected_components(firm & neutral)) {
      if (area.size() >= least_open_territory) unenclosed[color] |= area;
    }
    at_stake |= unenclosed[color];
  }

  Borders borders;
  for (const Color color : {Color::black, Color::white}) {
    const PointSet beyond = neutral - unenclosed[opponent(color)];
    PointSet reach = unenclosed[color];
    for (int steps = 0; steps < widest_gap; ++steps) reach = scoring::dilate(reach, beyond);
    borders.open |= scoring::dilate(living[opponent(color)], reach);
  }
  borders.unfinished = at_stake.size() >= 4 + size.points() / 60 || unclaimed > size.points() / 6;
  return borders;
}

}  // namespace hoshi::detail::life
