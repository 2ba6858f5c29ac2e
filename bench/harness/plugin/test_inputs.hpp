// The lines on which a plug-in is checked before it is timed. All begin on the empty board.
#pragma once

#include <vector>

#include "harness/cases/inputs.hpp"
#include "ko/move_sequence.hpp"

namespace hoshi::bench {

/// The games that are timed.
std::vector<detail::ko::MoveSequence> whole_games(const Inputs& inputs);

/// Lines to the empty board, and to every position that the area cases time.
std::vector<detail::ko::MoveSequence> unfinished_games(const Inputs& inputs);

/// Lines whose last move alone may be illegal: games move by move, with moves on stones, suicides
/// and kos tried on the way; generated ko cases; the worst cases; and whole_games().
std::vector<detail::ko::MoveSequence> probing_lines(const Inputs& inputs, const Rules& rules);

/// Every leading part of a line, from its first move to all of it.
std::vector<detail::ko::MoveSequence> prefixes(const detail::ko::MoveSequence& line);

}  // namespace hoshi::bench
