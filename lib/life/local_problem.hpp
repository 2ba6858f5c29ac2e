// Divides a position into local life-and-death problems.
#pragma once

#include <span>
#include <vector>

#include "hoshi/board.hpp"
#include "life/chain.hpp"

namespace hoshi::detail::life {

/// Unsettled stones, and the part of the board that bears on them.
struct LocalProblem {
  /// Stones of both colours. Each side tries to end up with as many of their points as it can.
  PointSet targets;
  /// Nobody plays outside it, so a chain with a liberty there cannot be captured.
  PointSet region;
};

/// Divides the unsettled chains into problems whose regions lie within `playable`.
std::vector<LocalProblem> find_local_problems(const Board& board, std::span<const Chain> chains,
                                              const PointSet& playable);

/// Returns the chains in `open` that share their liberties with a rival too weak to fill them: one
/// with at most one liberty of its own, and no friend to connect to. Such rivals are returned too.
PointSet find_standoffs(const Board& board, std::span<const Chain> chains, const PointSet& open);

}  // namespace hoshi::detail::life
