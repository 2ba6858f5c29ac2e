// What the players would have agreed about stones that they left unsettled.
#pragma once

#include <span>

#include "life/chain.hpp"
#include "life/local_problem.hpp"

namespace hoshi::detail::life {

/// The stones to remove: the dead chains, and those unsettled ones that the players, in passing,
/// most likely took for dead.
PointSet resolve_unsettled(BoardSize size, std::span<const Chain> chains,
                           std::span<const LocalProblem> problems);

}  // namespace hoshi::detail::life
