#include "life/local_problem.hpp"

#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

/// A chain with no more room than this behind it may be in a seki or a race to capture.
constexpr int most_room_of_a_weak_wall = 4;

/// Adds the living chains round a region that depend on it, with the space behind them.
/// Returns whether there were any.
bool add_weak_walls(const Board& board, std::span<const PointSet> walls, const PointSet& loose,
                    PointSet& region) {
  const PointSet empty = board.empty_points();
  const PointSet before = region;
  for (const PointSet& wall : walls) {
    if (scoring::overlap(wall, region) || scoring::dilate(region, wall).empty()) continue;
    const PointSet behind = scoring::flood(wall, loose) - region;
    if ((behind & empty).size() <= most_room_of_a_weak_wall ||
        scoring::dilate(wall, empty - region).empty()) {
      region |= wall | behind;
    }
  }
  return region != before;
}

}  // namespace

std::vector<LocalProblem> find_local_problems(const Board& board, std::span<const Chain> chains,
                                              const PointSet& playable) {
  PointSet unsettled;
  PointSet loose = playable;
  std::vector<PointSet> walls;
  for (const Chain& chain : chains) {
    if (chain.is_open()) unsettled |= chain.stones;
    if (chain.status == Chain::Status::alive && scoring::overlap(chain.stones, playable)) {
      walls.push_back(chain.stones);
      loose -= chain.stones;
    }
  }

  std::vector<LocalProblem> problems;
  while (!unsettled.empty()) {
    PointSet region = scoring::flood({*unsettled.begin()}, loose);
    for (bool grew = true; grew;) grew = add_weak_walls(board, walls, loose, region);
    problems.push_back({.targets = region & unsettled, .region = region});
    unsettled -= region;
  }
  return problems;
}

PointSet find_standoffs(const Board& board, std::span<const Chain> chains, const PointSet& open) {
  constexpr int smallest_rival = 3;
  constexpr double faint_hope = 0.04;
  Stones standing;
  for (const Chain& chain : chains) {
    if (chain.survival > faint_hope) standing[chain.color] |= chain.stones;
  }
  const PointSet empty = board.empty_points();
  PointSet spared;
  for (const Chain& rival : chains) {
    if (rival.stones.size() < smallest_rival || rival.survival < 0.5 ||
        !scoring::overlap(rival.stones, open)) {
      continue;
    }
    const PointSet liberties = scoring::dilate(rival.stones, empty);
    const PointSet& enemies = standing[opponent(rival.color)];
    const PointSet shared = scoring::dilate(enemies, liberties);
    const PointSet links = scoring::dilate(standing[rival.color] - rival.stones, liberties);
    if ((liberties - shared).size() > 1 || !links.empty()) continue;
    for (const PointSet& chain :
         scoring::connected_components(scoring::flood(shared, enemies & open))) {
      if (chain.size() > 1 && scoring::dilate(chain, shared).size() > 1)
        spared |= chain | rival.stones;
    }
  }
  return spared;
}

}  // namespace hoshi::detail::life
