// Times cases in interleaved rounds.
#pragma once

#include <span>

#include "harness/case.hpp"
#include "harness/report/report.hpp"
#include "hoshi/progress.hpp"

namespace hoshi::bench {

inline constexpr std::size_t min_rounds = 3;

/// Times the cases in rounds until they have used `time` of the CPU. Each round runs every case
/// once, in a new random order, so that whatever disturbs the machine falls on all of them alike.
///
/// `on_progress` counts hundredths of the time. The report of a stopped run holds the whole rounds
/// so far, or no results if there is none. A case that throws a PluginFailure leaves the
/// run, and the report has its fault.
Report run_rounds(std::span<const Case> cases, Seconds time, const ProgressCallback& on_progress);

}  // namespace hoshi::bench
