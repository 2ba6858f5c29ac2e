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
    if (chain.status == Chain::Status::unsettled) unsettled |= chain.stones;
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

}  // namespace hoshi::detail::life
