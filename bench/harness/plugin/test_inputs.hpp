// The inputs on which a plug-in is checked before it is timed.
#pragma once

#include <vector>

#include "ko/move_sequence.hpp"
#include "harness/cases/inputs.hpp"

namespace hoshi::bench {

/// The games that the replay cases time.
std::vector<detail::board::MoveSequence> whole_games(const Inputs& inputs);

/// Every leading part of a line, from its first move to all of it.
std::vector<detail::board::MoveSequence> prefixes(const detail::board::MoveSequence& line);

/// Lines whose last move alone may be illegal: games move by move, with moves on stones, suicides
/// and kos tried on the way; generated ko cases; the worst cases; and whole_games().
std::vector<detail::board::MoveSequence> replay_inputs(const Inputs& inputs, KoRule ko);

/// Each position as the setup of a line. Its one move is a pass, as shrink() needs a move.
std::vector<detail::board::MoveSequence> as_setups(BoardSize size,
                                                   const std::vector<Stones>& positions);

/// The empty board, the ends of the games, and every position that the area cases time.
std::vector<detail::board::MoveSequence> score_inputs(const Inputs& inputs);

}  // namespace hoshi::bench
