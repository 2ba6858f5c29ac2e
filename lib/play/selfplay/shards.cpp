#include "play/selfplay/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "dataset/dataset_writer.hpp"
#include "hoshi/version.hpp"
#include "os/threads.hpp"
#include "play/selfplay/labels.hpp"

namespace hoshi {
namespace detail::selfplay {
namespace {

dataset::EncodedGame encode(const SelfplayJob& job, const play::RefereedGame& played,
                            std::span<const Label> labels) {
  const Record record = played.record();
  const int skipped = static_cast<int>(played.pairing.start.moves.size()) - played.first_move;
  std::vector<dataset::Targets> rows;
  for (const Label& label : labels) {
    dataset::Targets& targets = rows.emplace_back(dataset::Targets{.move = skipped + label.move,
                                                                   .result = label.result,
                                                                   .score = label.score,
                                                                   .ownership = label.ownership});
    if (job.options().label_playouts > 0 || job.options().label_by_network)
      targets.estimated = dataset::all_estimated;
    if (!played.analyses.empty()) {
      const play::Analysis& analysis = played.analyses[label.move - played.first_move];
      targets.policy = analysis.policy;
      targets.value =
          dataset::for_mover(static_cast<float>(analysis.value), record.moves[targets.move].color);
    }
  }
  return dataset::encode_game(job.dataset().encoding, record, played.pairing.number, rows);
}

/// Hands out the games of some shards in order, and gathers them again. No game waits for the end
/// of the shard before its own.
class ShardSchedule final : public play::Schedule {
 public:
  ShardSchedule(const SelfplayJob& job, std::span<const std::uint64_t> shards,
                const ShardSink& sink, Progress& progress)
      : job_(job), unopened_(shards), sink_(sink), progress_(progress) {}

  std::optional<play::Pairing> next() override {
    const std::scoped_lock lock(mutex_);
    if (unplayed_.count == 0) {
      if (unopened_.empty()) return std::nullopt;
      unplayed_ = job_.dataset().games_of(unopened_.front());
      open_[unplayed_.first] = {unopened_.front(),
                                std::vector<dataset::EncodedGame>(unplayed_.count),
                                std::vector<std::string>(unplayed_.count), unplayed_.count};
      unopened_ = unopened_.subspan(1);
    }
    --unplayed_.count;
    return job_.pairing(unplayed_.first++);
  }

  /// With a function for an evaluator one thread has all the games, and the others have time to
  /// store them.
  void finish(std::span<play::RefereedGame> games) override {
    if (!job_.options().evaluator.function()) return store(games);
    const int threads = std::min(job_.options().threads, static_cast<int>(games.size()));
    os::run_jobs(threads, games.size(), [&](std::size_t i) { store(games.subspan(i, 1)); });
  }

 private:
  struct OpenShard {
    std::uint64_t number = 0;
    std::vector<dataset::EncodedGame> games;
    std::vector<std::string> sgf;
    std::uint64_t missing = 0;
  };

  void store(std::span<const play::RefereedGame> games) {
    const auto labels = label_games(job_, games, progress_);
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (games[i].end == GameEnd::forfeit)
        throw BadResult({fmt::format("{}: report this bug", games[i].comment)});
      const std::optional<OpenShard> full =
          add(games[i].pairing.number, encode(job_, games[i], labels[i]),
              job_.options().sgf ? game_sgf(games[i]) : "");
      progress_.add();
      if (full)
        sink_({full->number, full->games, fmt::format("{}", fmt::join(full->sgf, ""))}).value();
    }
  }

  /// Returns the game's shard if that is now full.
  std::optional<OpenShard> add(std::uint64_t number, dataset::EncodedGame game, std::string sgf) {
    const std::scoped_lock lock(mutex_);
    const auto place = std::prev(open_.upper_bound(number));
    auto& [first, shard] = *place;
    shard.games[number - first] = std::move(game);
    shard.sgf[number - first] = std::move(sgf);
    if (--shard.missing > 0) return std::nullopt;
    return std::move(open_.extract(place).mapped());
  }

  const SelfplayJob& job_;
  std::span<const std::uint64_t> unopened_;
  const ShardSink& sink_;
  Progress& progress_;
  dataset::GameRange unplayed_;              // Of the shard that was opened last.
  std::map<std::uint64_t, OpenShard> open_;  // By their first games.
  std::mutex mutex_;
};

}  // namespace

Result<std::vector<std::uint64_t>> missing_shards(const SelfplayJob& job, const std::string& folder,
                                                  const dataset::DatasetWriter& writer,
                                                  Progress& progress) {
  const SelfplayOptions& options = job.options();
  std::vector<std::uint64_t> missing;
  for (std::uint64_t shard = 0; shard < job.dataset().shards(); ++shard) {
    if (!options.share.includes(shard)) continue;
    if (!progress.poll()) return std::vector<std::uint64_t>();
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
                         const ShardSink& sink, Progress& progress) {
  std::uint64_t games = 0;
  for (const std::uint64_t shard : shards) games += job.dataset().games_of(shard).count;
  progress.set(0, games);
  ShardSchedule schedule(job, shards, sink, progress);
  return run_games(runner_options(job), schedule, progress);
}

}  // namespace detail::selfplay

Result<DatasetSummary> selfplay(const std::string& folder, const SelfplayOptions& options) {
  auto job = detail::selfplay::SelfplayJob::from(options);
  if (!job) return job.error();
  const auto writer = job->open_folder(folder);
  if (!writer) return writer.error();
  detail::Progress progress(options.on_progress);
  const auto missing = missing_shards(*job, folder, *writer, progress);
  if (!missing) return missing.error();
  const auto played = play_shards(
      *job, *missing,
      [&](const detail::selfplay::FinishedShard& shard) {
        Result<void> written = writer->write(shard.number, shard.games);
        if (!written || !options.sgf) return written;
        return detail::selfplay::write_sgf(folder, job->dataset(), shard.number, shard.sgf);
      },
      progress);
  if (!played) return played.error();
  Result<DatasetSummary> summary = writer->finish();
  if (summary) summary->interrupted = progress.is_stopped();
  return summary;
}

}  // namespace hoshi
