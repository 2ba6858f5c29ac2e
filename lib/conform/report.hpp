// The report of an engine test as text, SGF, GTP and JUnit XML.
#pragma once

#include <string>
#include <string_view>

#include "conform/conform.hpp"

namespace hoshi::detail::conform {

/// One sentence on what the engine did, and what the rules say.
std::string explain(const Fault& fault, const Report& report);

/// The example as a game record, whose last move is the one in question.
std::string fault_sgf(const Fault& fault, const Report& report);

/// The GTP commands that show the fault, with the explanation as a comment. If the example has to
/// be loaded, they expect its setup_sgf() in `setup_path`.
std::string fault_transcript(const Fault& fault, const Report& report,
                             std::string_view setup_path = "setup.sgf");
bool needs_setup_file(const Fault& fault);

/// The explanation, the moves and a diagram.
std::string fault_text(const Fault& fault, const Report& report);

/// The engine, its rules and what was tried.
std::string summary_text(const Report& report);

/// The parts that are known, such as "area counting, N points for N handicap stones".
std::string scoring_text(const ScoringRules& rules);

/// JUnit XML for the command of this name, with a test case for each fault and each other check. A
/// check that could not be made is skipped, and an interruption is an error.
std::string to_junit(const Report& report, std::string_view command);
/// Whether a file begins as to_junit() does.
bool is_junit_report(std::string_view head);

}  // namespace hoshi::detail::conform
