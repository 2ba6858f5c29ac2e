// Shrinks the example of each fault, by running smaller ones on the engine.
#pragma once

#include <functional>

#include "conform/session.hpp"

namespace hoshi::detail::conform {

/// Plays a smaller line as the check played its `example`. The trial's kind names the fault. A
/// line that the check has no use for gives Answer::none.
using Replay = std::function<Trial(const JudgedCase& smaller, const Trial& example)>;

/// Shrinks the example of each kind, tries it again on a new process, and adds it to the report.
/// Kinds whose examples shrink to the same kind become one.
void report_faults(Session& session, Findings findings, const Replay& replay);

}  // namespace hoshi::detail::conform
