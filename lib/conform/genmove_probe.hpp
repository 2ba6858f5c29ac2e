// Positions for testing through `genmove`. An engine that accepts any `play` shows its rules only
// in the moves that it chooses, so it gets boards on which there is little else to choose.
#pragma once

#include "conform/trial.hpp"

namespace hoshi::detail::conform {

/// The case from the empty board, with as many of its unused points filled as leave its class and
/// verdicts alone: the left half with Black and the right with White, but for two eyes each.
MoveSequence as_genmove_probe(const JudgedCase& ko_case);

/// The last `moves` moves of a line, from the same board reached without any history.
MoveSequence without_history(const MoveSequence& line, std::size_t moves);

}  // namespace hoshi::detail::conform
