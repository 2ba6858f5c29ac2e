// The games of a self-play run, as options of the runner.
#pragma once

#include "play/runner.hpp"
#include "play/selfplay/job.hpp"

namespace hoshi::detail::selfplay {

/// The one player of the job takes both sides. The job must outlive the options.
play::RunnerOptions runner_options(const SelfplayJob& job);

}  // namespace hoshi::detail::selfplay
