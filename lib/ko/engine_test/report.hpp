// The report of an engine test as text, SGF, GTP and JUnit XML.
#pragma once

#include <string>
#include <string_view>

#include "ko/engine_test/engine_test.hpp"

namespace hoshi::detail::ko {

/// One sentence on what the engine did, and what the rules say.
std::string explain(const EngineFault& fault, const EngineTestReport& report);

/// The example as a game record, whose last move is the one in question.
std::string fault_sgf(const EngineFault& fault, const EngineTestReport& report);

/// The GTP commands that show the fault, with the explanation as a comment. If the example has to
/// be loaded, they expect its setup_sgf() in `setup_path`.
std::string fault_transcript(const EngineFault& fault, const EngineTestReport& report,
                             std::string_view setup_path = "setup.sgf");
bool needs_setup_file(const EngineFault& fault);

/// The explanation, the moves and a diagram.
std::string fault_text(const EngineFault& fault, const EngineTestReport& report);

/// The engine, its rules and what was tried.
std::string summary_text(const EngineTestReport& report);

/// JUnit XML: a failed test case for each fault, or one that passed.
std::string to_junit(const EngineTestReport& report);
/// Whether a file begins as to_junit() does.
bool is_junit_report(std::string_view head);

}  // namespace hoshi::detail::ko
