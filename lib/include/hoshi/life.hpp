// Life and death at the end of a game.
#pragma once

#include <cstdint>
#include <vector>

#include "hoshi/board.hpp"
#include "hoshi/color.hpp"
#include "hoshi/game.hpp"
#include "hoshi/network.hpp"
#include "hoshi/point_set.hpp"

namespace hoshi {

/// What cannot be taken from one colour, even if it passes on every turn.
struct UnconditionalLife {
  /// The stones that cannot be captured.
  PointSet stones;
  /// The points that those stones enclose so closely that nothing can live there, with any
  /// stones on them.
  PointSet territory;
};

/// Benson's algorithm. It is exact where suicide is forbidden, and holds for any position.
UnconditionalLife unconditional_life(const Board& board, Color color);

/// A judgement of the position at the end of a game. It is an estimate: see
/// docs/reference/scoring.md.
struct LifeEstimate {
  /// The stones to remove before counting: whole chains, of both colours.
  PointSet dead;
  /// The stones, dead or not, whose fate is in doubt or depends on who moves.
  PointSet unclear;
  /// Empty points where a border is still open, so that the territory behind it is not counted.
  PointSet open_borders;
  /// Whether so much is open or unclear that the game was probably not played to its end.
  bool looks_unfinished = false;
  /// For each point, by BoardSize::index(): from 1 if it surely ends up Black's to -1 for White's.
  std::vector<float> ownership;
};

/// Judges which stones are dead, by Benson's algorithm and a network. The game is taken to be
/// over, so either side may move first. The same arguments always give the
/// same answer. It runs on the calling thread, and is safe to call from several.
LifeEstimate estimate_life(const Board& board, std::uint64_t seed = 1, const Network& network = {});

/// Judges the last position of a game by its rules: under territory counting, a group whose only
/// eye is a bent four in the corner is dead.
LifeEstimate estimate_life(const Game& game, std::uint64_t seed = 1, const Network& network = {});

}  // namespace hoshi
