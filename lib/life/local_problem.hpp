#pragma once

#include <span>
#include <vector>

#include "hoshi/board.hpp"
#include "life/chain.hpp"

namespace hoshi::detail::life {

/// Unsettled stones, and the part of the board that bears on them.
struct LocalProblem {
  /// Of both colours. Each side tries to end up with as many of their points as it can.
  PointSet stakes;
  /// Nobody plays outside it, so a chain with a liberty there cannot be captured.
  PointSet arena;
};

/// Divides the unsettled chains into fights whose arenas lie within `playable`.
std::vector<LocalProblem> find_fights(const Board& board, std::span<const Chain> chains,
                                      const PointSet& playable);

}  // namespace hoshi::detail::life
