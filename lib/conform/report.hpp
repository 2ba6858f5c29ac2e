// Puts the findings of an engine test into words, SGF and GTP.
#pragma once

#include <string>

#include "conform/session.hpp"

namespace hoshi::detail::conform {

/// Returns the report of a session that has ended, with its summary and its faults.
ConformReport written_report(const Session& session);

/// Names the parts that are known, such as "area counting, N points for N handicap stones".
std::string scoring_text(const ScoringRules& rules);

}  // namespace hoshi::detail::conform
