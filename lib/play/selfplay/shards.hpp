// Plays the shards of a self-play run on several threads.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "play/selfplay/job.hpp"
#include "play/selfplay/sgf_files.hpp"

namespace hoshi::detail::selfplay {

struct FinishedShard {
  std::uint64_t number;
  std::span<const dataset::EncodedGame> games;
  std::string sgf;  ///< Empty unless the job asks for it.
};

/// Several threads may call it at once.
using ShardSink = std::function<Result<void>(const FinishedShard&)>;

/// The shards of the job's share that the folder lacks, or whose SGF it lacks. None if `progress`
/// stops the search for them.
Result<std::vector<std::uint64_t>> missing_shards(const SelfplayJob& job, const std::string& folder,
                                                  const dataset::DatasetWriter& writer,
                                                  Progress& progress);

/// Plays some shards of the job on its threads, and hands over each as it is finished, until
/// `progress` stops the run.
Result<Resignations> play_shards(const SelfplayJob& job, std::span<const std::uint64_t> shards,
                                 const ShardSink& sink, Progress& progress);

}  // namespace hoshi::detail::selfplay
