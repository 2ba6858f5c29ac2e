// The games of a self-play run, as options of the runner.
#pragma once

#include "play/runner.hpp"
#include "play/selfplay/job.hpp"

namespace hoshi::detail::selfplay {

/// The one player of the job takes both sides. The job must outlive the options.
play::RunnerOptions runner_options(const SelfplayJob& job);

/// Takes `game`, the beginning of `whole`, on to the position after `moves` moves.
void replay_to(Game& game, const Game& whole, int moves);

}  // namespace hoshi::detail::selfplay
