// A life-and-death search for the stones that playouts leave in doubt.
#pragma once

#include "core/random.hpp"
#include "hoshi/board.hpp"
#include "life/local_problem.hpp"
#include "life/ownership.hpp"

namespace hoshi::detail::life {

/// Who owns the region after good play, by a Monte Carlo tree search of about `moves` moves in all.
/// One side has the first move and the other has ko threats, so that the two ways to share these
/// out disagree about a ko, as they do about stones that live or die by a move.
Ownership search_ownership(const Board& board, const LocalProblem& problem, Color first, int moves,
                           Random& random);

}  // namespace hoshi::detail::life
