#include "life/local_problem.hpp"

#include "board/regions.hpp"

namespace hoshi::detail::life {
namespace {

/// A chain with no more room than this behind it may be in a seki or a race to capture.
constexpr int most_room_of_a_weak_wall = 4;

/// Takes in the living chains round an arena that depend on it, with the space behind them.
/// Returns whether there were any.
bool take_in_weak_walls(const Board& board, std::span<const PointSet> walls, const PointSet& loose,
                        PointSet& arena) {
  const PointSet empty = board.empty_points();
  const PointSet before = arena;
  for (const PointSet& wall : walls) {
    if (board::overlap(wall, arena) || board::dilate(arena, wall).empty()) continue;
    const PointSet behind = board::flood(wall, loose) - arena;
    if ((behind & empty).size() <= most_room_of_a_weak_wall ||
        board::dilate(wall, empty - arena).empty()) {
      arena |= wall | behind;
    }
  }
  return arena != before;
}

}  // namespace

std::vector<LocalProblem> find_fights(const Board& board, std::span<const Chain> chains,
                                      const PointSet& playable) {
  PointSet unsettled;
  PointSet loose = playable;
  std::vector<PointSet> walls;
  for (const Chain& chain : chains) {
    if (chain.status == Chain::Status::unsettled) unsettled |= chain.stones;
    if (chain.status == Chain::Status::alive && board::overlap(chain.stones, playable)) {
      walls.push_back(chain.stones);
      loose -= chain.stones;
    }
  }

  std::vector<LocalProblem> fights;
  while (!unsettled.empty()) {
    PointSet arena = board::flood({*unsettled.begin()}, loose);
    for (bool grew = true; grew;) grew = take_in_weak_walls(board, walls, loose, arena);
    fights.push_back({.stakes = arena & unsettled, .arena = arena});
    unsettled -= arena;
  }
  return fights;
}

}  // namespace hoshi::detail::life
