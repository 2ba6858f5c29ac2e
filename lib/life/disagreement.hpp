// Finds the rules or komi under which a count would give the recorded result.
#pragma once

#include <string>

#include "hoshi/record_score.hpp"

namespace hoshi::detail::life {

/// One line on a count that differs from Black's `recorded` lead. `unfinished` is its position
/// before any finishing moves.
std::string explain_disagreement(double recorded, const RecordScore& counted,
                                 const Ending& unfinished, const ScoreOptions& options);

}  // namespace hoshi::detail::life
