// Plays the shards of a self-play run on several threads.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "selfplay/job.hpp"

namespace hoshi::detail::selfplay {

/// Takes a shard's number and its games. Several threads may call it at once.
using ShardSink = std::function<Result<void>(std::uint64_t, std::span<const dataset::EncodedGame>)>;

/// Plays some shards of the job on its threads, and hands over each as it is finished. If the job's
/// `on_progress` stops the run, the rest are not handed over, which is no failure.
Result<void> play_shards(const SelfplayJob& job, std::span<const std::uint64_t> shards,
                         const ShardSink& sink);

}  // namespace hoshi::detail::selfplay
