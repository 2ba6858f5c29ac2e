#include "play/selfplay/shards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "dataset/dataset_writer.hpp"
#include "hoshi/version.hpp"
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
    dataset::Targets& row = rows.emplace_back(dataset::Targets{.move = skipped + label.move,
                                                               .result = label.result,
                                                               .score = label.score,
                                                               .ownership = label.ownership,
                                                               .estimated = label.estimated});
    if (played.analyses.empty()) continue;
    const auto& [policy, value, lead] = played.analyses[label.move - played.first_move];
    const Color mover = record.moves[row.move].color;
    row.policy = policy;
    row.has_policy = !policy.empty();
    row.value = dataset::for_mover(static_cast<float>(value), mover);
    if (lead) row.value_score = dataset::for_mover(static_cast<float>(*lead), mover);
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

  void finish(std::span<play::RefereedGame> games) override {
    const auto labels = label_games(job_, games, progress_);
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (games[i].end == GameEnd::forfeit)
        throw BadResult({fmt::format("{}: report this bug", games[i].comment)});
      const std::optional<OpenShard> full = add(games[i], encode(job_, games[i], labels[i]),
                                                job_.options().sgf ? game_sgf(games[i]) : "");
      progress_.add();
      if (full)
        sink_({full->number, full->games, fmt::format("{}", fmt::join(full->sgf, ""))}).value();
    }
  }

  const Resignations& resignations() const { return resignations_; }

 private:
  struct OpenShard {
    std::uint64_t number = 0;
    std::vector<dataset::EncodedGame> games;
    std::vector<std::string> sgf;
    std::uint64_t missing = 0;
  };

  /// Returns the game's shard if that is now full.
  std::optional<OpenShard> add(const play::RefereedGame& played, dataset::EncodedGame game,
                               std::string sgf) {
    const std::scoped_lock lock(mutex_);
    if (played.end == GameEnd::resignation) ++resignations_.resigned;
    if (played.would_resign) {
      ++resignations_.played_out;
      if (played.outcome.winner != opponent(*played.would_resign)) ++resignations_.mistakes;
    }
    const std::uint64_t number = played.pairing.number;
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
  Resignations resignations_;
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

Result<Resignations> play_shards(const SelfplayJob& job, std::span<const std::uint64_t> shards,
                                 const ShardSink& sink, Progress& progress) {
  std::uint64_t games = 0;
  for (const std::uint64_t shard : shards) games += job.dataset().games_of(shard).count;
  progress.set(0, games);
  ShardSchedule schedule(job, shards, sink, progress);
  if (const auto played = run_games(runner_options(job), schedule, progress); !played)
    return played.error();
  return schedule.resignations();
}

}  // namespace detail::selfplay

Result<SelfplayReport> selfplay(const std::string& folder, const SelfplayOptions& options) {
  const auto job = detail::selfplay::SelfplayJob::resuming(options, folder);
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
  if (!summary) return summary.error();
  summary->interrupted = progress.is_stopped();
  return SelfplayReport{*summary, *played};
}

}  // namespace hoshi
