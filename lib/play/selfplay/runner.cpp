#include "play/selfplay/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "batch/planes.hpp"
#include "dataset/dataset_writer.hpp"
#include "hoshi/version.hpp"
#include "os/threads.hpp"
#include "play/selfplay/labels.hpp"
#include "play/selfplay/options.hpp"

namespace hoshi {
namespace detail::selfplay {
namespace {

dataset::EncodedGame encode(const SelfplayJob& job, const PlayedGame& played,
                            std::span<const Label> labels) {
  const auto& [facts, whole, first_move, policies, values] = played;
  dataset::GameEncoder encoder(job.dataset().encoding, facts);
  Game game = job.start(facts.number);
  batch::PositionTracker tracker(job.options().layout);
  for (const Label& label : labels) {
    replay_to(game, whole, label.move);
    encoder.add(
        tracker.at(game, game.to_move()),
        {.move = label.move,
         .policy = policies.empty() ? std::span<const float>() : policies[label.move - first_move],
         .played = whole.moves()[label.move].point,
         .result = label.result,
         .score = label.score,
         .ownership = label.ownership,
         .value = values.empty() ? dataset::unknown : values[label.move - first_move]});
  }
  return std::move(encoder).finish();
}

/// How many games a thread takes at a time: few, but enough to fill the lanes of the kernels.
std::uint64_t block_size(const SelfplayOptions& options) {
  constexpr std::uint64_t enough_playouts = 32'768;
  if (options.policy == SelfplayPolicy::mcts) return 1;
  const std::uint64_t playouts =
      std::uint64_t{1} * typical_positions(options) * options.label_playouts;
  return std::clamp<std::uint64_t>(enough_playouts / (playouts + 1), 1, 32);
}

/// A shard whose games are being gathered.
struct OpenShard {
  OpenShard(const dataset::DatasetPlan& plan, std::uint64_t shard)
      : number(shard),
        range(plan.games_of(shard)),
        games(range.count),
        sgf(range.count),
        missing(range.count) {}

  std::uint64_t number;
  dataset::GameRange range;
  std::vector<dataset::EncodedGame> games;
  std::vector<std::string> sgf;
  std::atomic<std::uint64_t> missing;
};

struct Block {
  std::shared_ptr<OpenShard> shard;
  dataset::GameRange games;
};

/// Hands out the games of some shards in order. No thread waits at the end of a shard, and no more
/// shards are open than there are threads.
class ShardBlockQueue {
 public:
  ShardBlockQueue(const dataset::DatasetPlan& plan, std::span<const std::uint64_t> shards,
                  std::uint64_t block_size)
      : plan_(plan), shards_(shards), block_size_(block_size) {}

  std::optional<Block> pop() {
    const std::scoped_lock lock(mutex_);
    if (!rest_.shard) {
      if (shards_.empty()) return std::nullopt;
      rest_.shard = std::make_shared<OpenShard>(plan_, shards_.front());
      rest_.games = rest_.shard->range;
      shards_ = shards_.subspan(1);
    }
    Block block{rest_.shard, {rest_.games.first, std::min(block_size_, rest_.games.count)}};
    rest_.games.first += block.games.count;
    rest_.games.count -= block.games.count;
    if (rest_.games.count == 0) rest_.shard = nullptr;
    return block;
  }

 private:
  const dataset::DatasetPlan& plan_;
  std::span<const std::uint64_t> shards_;
  std::uint64_t block_size_;
  Block rest_;
  std::mutex mutex_;
};

class Run {
 public:
  Run(const SelfplayJob& job, const ShardSink& sink, ProgressMonitor& monitor)
      : job_(job), sink_(sink), monitor_(monitor) {}

  /// Each thread plays, labels and stores its own blocks.
  void play_per_thread(std::span<const std::uint64_t> shards) {
    for_each_block(shards, [&](const Block& block) {
      store(*block.shard, play_games(job_, block.games, monitor_));
    });
  }

  /// The calling thread plays the whole shard, so that the evaluator gets large batches, and the
  /// same ones in every run.
  void play_batched(std::uint64_t shard) {
    const dataset::GameRange range = job_.dataset().games_of(shard);
    const std::vector<PlayedGame> played_games = play_games(job_, range, monitor_);
    for_each_block({&shard, 1}, [&](const Block& block) {
      store(*block.shard,
            std::span(played_games).subspan(block.games.first - range.first, block.games.count));
    });
  }

 private:
  void for_each_block(std::span<const std::uint64_t> shards,
                      const std::function<void(const Block&)>& work) {
    ShardBlockQueue queue(job_.dataset(), shards, block_size(job_.options()));
    os::run_workers(job_.options().threads, [&](int) {
      try {
        while (const std::optional<Block> block = queue.pop()) work(*block);
      } catch (const Stopped&) {
        return;  // So as not to hide what another thread throws.
      } catch (...) {
        monitor_.stop();
        throw;
      }
    });
    monitor_.poll();
  }

  /// Whoever stores the last games of a shard hands it over.
  void store(OpenShard& shard, std::span<const PlayedGame> played_games) {
    const auto labels = label_games(job_, played_games, monitor_);
    for (std::size_t i = 0; i < played_games.size(); ++i) {
      monitor_.poll();
      const std::uint64_t index = played_games[i].facts.number - shard.range.first;
      shard.games[index] = encode(job_, played_games[i], labels[i]);
      if (job_.options().sgf) shard.sgf[index] = game_sgf(job_, played_games[i]);
      monitor_.count_game();
    }
    if (shard.missing.fetch_sub(played_games.size()) > played_games.size()) return;
    FinishedShard finished{shard.number, shard.games};
    for (const std::string& game : shard.sgf) finished.sgf += game;
    if (const auto taken = sink_(finished); !taken) monitor_.fail(taken.error());
  }

  const SelfplayJob& job_;
  const ShardSink& sink_;
  ProgressMonitor& monitor_;
};

}  // namespace

Result<std::vector<std::uint64_t>> missing_shards(const SelfplayJob& job, const std::string& folder,
                                                  const dataset::DatasetWriter& writer) {
  const SelfplayOptions& options = job.options();
  std::vector<std::uint64_t> missing;
  for (std::uint64_t shard = 0; shard < job.dataset().shards(); ++shard) {
    if (!options.share.includes(shard)) continue;
    if (options.on_progress && !options.on_progress(0, 0)) return std::vector<std::uint64_t>();
    const Result<bool> is_there = writer.has(shard);
    if (!is_there) return is_there.error();
    if (*is_there && (!options.sgf || has_sgf(folder, job.dataset(), shard))) continue;
    if (*is_there && job.release() != version()) {
      return Error{
          fmt::format("hoshi {} began {}, and this release may play other games: leave out `sgf`",
                      job.release(), folder),
          ErrorKind::unsupported};
    }
    missing.push_back(shard);
  }
  return missing;
}

Result<void> play_shards(const SelfplayJob& job, std::span<const std::uint64_t> shards,
                         const ShardSink& sink) {
  std::uint64_t games = 0;
  for (const std::uint64_t shard : shards) games += job.dataset().games_of(shard).count;
  ProgressMonitor monitor(job.options(), games);
  Run run(job, sink, monitor);
  try {
    if (job.options().evaluator) {
      for (const std::uint64_t shard : shards) run.play_batched(shard);
    } else {
      run.play_per_thread(shards);
    }
  } catch (const Stopped&) {
    return monitor.outcome();
  }
  return {};
}

}  // namespace detail::selfplay

Result<DatasetSummary> selfplay(const std::string& folder, const SelfplayOptions& options) {
  auto job = detail::selfplay::SelfplayJob::from(options);
  if (!job) return job.error();
  const auto writer = job->open_folder(folder);
  if (!writer) return writer.error();
  const auto missing = missing_shards(*job, folder, *writer);
  if (!missing) return missing.error();
  const auto played =
      play_shards(*job, *missing, [&](const detail::selfplay::FinishedShard& shard) {
        Result<void> written = writer->write(shard.number, shard.games);
        if (!written || !options.sgf) return written;
        return detail::selfplay::write_sgf(folder, job->dataset(), shard.number, shard.sgf);
      });
  if (!played) return played.error();
  return writer->finish();
}

}  // namespace hoshi
