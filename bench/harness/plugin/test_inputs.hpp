// The inputs on which a plug-in is checked before it is timed.
#pragma once

#include <vector>

#include "harness/cases/inputs.hpp"
#include "ko/move_sequence.hpp"

namespace hoshi::bench {

/// The games that the replay cases time.
std::vector<detail::ko::MoveSequence> whole_games(const Inputs& inputs);

/// Every leading part of a line, from its first move to all of it.
std::vector<detail::ko::MoveSequence> prefixes(const detail::ko::MoveSequence& line);

/// Lines whose last move alone may be illegal: games move by move, with moves on stones, suicides
/// and kos tried on the way; generated ko cases; the worst cases; and whole_games().
std::vector<detail::ko::MoveSequence> replay_inputs(const Inputs& inputs, KoRule ko);

/// Each position as the setup of a line. Its one move is a pass, as shrink() needs a move.
std::vector<detail::ko::MoveSequence> as_setups(BoardSize size,
                                                const std::vector<Stones>& positions);

/// The empty board, the ends of the games, and every position that the area cases time.
std::vector<detail::ko::MoveSequence> score_inputs(const Inputs& inputs);

}  // namespace hoshi::bench
