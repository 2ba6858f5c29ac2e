// The records are read twice. The first reading fixes the plan, so that no shard is written before
// it is known to belong in the folder, and each job of several knows its own.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/random.hpp"
#include "dataset/dataset_writer.hpp"
#include "dataset/recorded_game.hpp"
#include "hoshi/dataset.hpp"
#include "hoshi/symmetry.hpp"
#include "hoshi/version.hpp"
#include "io/record_pipeline.hpp"
#include "os/spooled_inputs.hpp"

namespace hoshi {
namespace detail::dataset {
namespace {

/// Thrown through the pipeline when the caller has had enough.
struct Stopped : std::exception {};

/// The games of one shard, in brief.
struct Roster {
  std::uint64_t first_record = 0;
  std::uint64_t games = 0;
  std::uint64_t digest = 0;

  void add(std::uint64_t record, std::uint64_t game_digest) {
    if (games++ == 0) first_record = record;
    digest = mix(mix(digest + record) + game_digest);
  }
  friend bool operator==(const Roster&, const Roster&) = default;
};

/// The games of one size that can be exported.
struct Census {
  BoardSize size;
  std::uint64_t games = 0;
  std::uint64_t held_out = 0;
  std::array<std::vector<Roster>, 2> splits;  ///< Training, then validation.
};

class Exporter {
 public:
  Exporter(const os::SpooledInputs& inputs, const ExportOptions& options)
      : inputs_(inputs), options_(options) {
    if (options.format == ShardFormat::leela_zero && !options.size) options_.size = BoardSize();
  }

  ExportReport run(const std::string& folder) && {
    std::optional<DatasetWriter> writer;
    try {
      validate(plan_for({options_.size.value_or(BoardSize()), 1})).value();
      census_ = take_census();
      options_.size = census_.size;
      plan_ = plan_for(census_);
      writer = *DatasetWriter::open(folder, plan_);
      write_shards(*writer);
    } catch (const Stopped&) {
      if (!writer) return {};
    }
    return {*writer->finish(), skipped_};
  }

 private:
  std::uint64_t games_per_shard(BoardSize size) const {
    const int copies = options_.symmetries ? Symmetry::count_for(size) : 1;
    return options_.games_per_shard.value_or(options_.format == ShardFormat::npz ? 256 / copies
                                                                                 : 32);
  }

  void report_progress(std::uint64_t done, std::uint64_t total) const {
    if (options_.on_progress && !options_.on_progress(done, total)) throw Stopped();
  }

  /// Of the size that most games have; of two such, the larger.
  Census take_census() {
    std::map<std::pair<int, int>, Census> by_size;
    std::string first_refusal;
    const auto work = [&](const io::Origin& origin, const Result<Record>& record) {
      return [&, origin, verdict = filter_record(record, options_)] {
        report_progress(++records_, 0);
        if (const auto* const game = std::get_if<Accepted>(&verdict)) {
          const BoardSize size = game->record.size;
          enrol(*game, origin.index, by_size[{-size.points(), size.rows()}]);
        } else if (first_refusal.empty()) {
          first_refusal = fmt::format("{}: {}", inputs_.name_of(origin.file),
                                      std::get<SkipReason>(verdict).why);
        }
      };
    };
    io::for_each_record(inputs_.paths(), options_.threads, work).value();
    if (by_size.empty()) {
      throw BadResult(
          {fmt::format("no game can be exported ({} skipped); {}", records_, first_refusal)});
    }
    const auto fewer = [](const auto& a, const auto& b) { return a.second.games < b.second.games; };
    return std::move(std::max_element(by_size.begin(), by_size.end(), fewer)->second);
  }

  void enrol(const Accepted& game, std::uint64_t record, Census& census) const {
    census.size = game.record.size;
    ++census.games;
    census.held_out += game.held_out ? 1 : 0;
    std::vector<Roster>& split = census.splits[game.held_out];
    if (split.empty() || split.back().games == games_per_shard(census.size)) split.emplace_back();
    split.back().add(record, game.digest);
  }

  DatasetPlan plan_for(const Census& census) const {
    Roster all;
    for (const std::vector<Roster>& split : census.splits) {
      for (const Roster& roster : split) all.add(roster.games, roster.digest);
    }
    const auto text = [](const auto& term) { return term ? std::string(name(*term)) : "recorded"; };
    const Layout usual = options_.format == ShardFormat::npz ? Layout::hoshi : Layout::leela_zero;
    return {{options_.format, options_.layout.value_or(usual), census.size, options_.symmetries},
            census.games,
            census.held_out,
            games_per_shard(census.size),
            {{"command", "export"},
             {"hoshi", std::string(version())},
             {"records", fmt::format("{:016x}", all.digest)},
             {"rules", text(options_.rules)},
             {"ko", text(options_.ko)},
             {"suicide", text(options_.suicide)},
             {"komi", options_.komi ? fmt::format("{}", options_.komi->points()) : "recorded"},
             {"dead", options_.estimate_dead ? "auto" : "marked"},
             {"validation", fmt::format("{}", options_.validation)},
             {"seed", std::to_string(options_.seed)}}};
  }

  [[noreturn]] static void fail_changed() {
    throw BadResult(
        {"the records changed while they were read: restore them, or use a new folder"});
  }

  /// The shard that an admitted record belongs to, and who else is in it.
  std::pair<std::uint64_t, const Roster*> place_of(std::uint64_t record, bool held_out) const {
    const std::vector<Roster>& split = census_.splits[held_out];
    const auto after = std::partition_point(split.begin(), split.end(), [&](const Roster& roster) {
      return roster.first_record <= record;
    });
    if (after == split.begin()) fail_changed();
    return {(held_out ? census_.splits[0].size() : 0) + (after - split.begin() - 1), &*(after - 1)};
  }

  void write_shards(const DatasetWriter& writer) {
    std::vector<bool> wanted;
    for (std::uint64_t shard = 0; shard < plan_.shards(); ++shard) {
      wanted.push_back(options_.share.includes(shard) && !*writer.has(shard));
      report_progress(0, records_);
    }

    struct Filling {
      Roster roster;
      std::vector<EncodedGame> games;
    };
    std::array<Filling, 2> filling;
    auto unwritten = std::count(wanted.begin(), wanted.end(), true);
    const auto work = [&](const io::Origin& origin,
                          const Result<Record>& record) -> std::function<void()> {
      const std::uint64_t index = origin.index;
      const auto verdict = filter_record(record, options_);
      if (const auto* const refusal = std::get_if<SkipReason>(&verdict)) {
        return [this, origin, refusal = *refusal] { skip(origin, refusal); };
      }
      const auto& game = std::get<Accepted>(verdict);
      const auto place = place_of(index, game.held_out);
      if (!wanted[place.first]) return [this, index] { report_progress(index + 1, records_); };

      return [&, index, place, digest = game.digest, &open = filling[game.held_out],
              encoded = encode_record(game.record, index, plan_.encoding,
                                      options_.estimate_dead)]() mutable {
        open.roster.add(index, digest);
        open.games.push_back(std::move(encoded));
        if (open.roster.games == place.second->games) {
          if (open.roster != *place.second) fail_changed();
          writer.write(place.first, std::exchange(open, {}).games).value();
          --unwritten;
        }
        report_progress(index + 1, records_);
      };
    };
    io::for_each_record(inputs_.paths(), options_.threads, work).value();
    if (unwritten > 0) fail_changed();
  }

  void skip(const io::Origin& origin, const SkipReason& refusal) {
    ++(skipped_.*refusal.count);
    if (options_.on_skip) options_.on_skip(inputs_.name_of(origin.file), origin.game, refusal.why);
    report_progress(origin.index + 1, records_);
  }

  const os::SpooledInputs& inputs_;
  ExportOptions options_;
  std::uint64_t records_ = 0;
  Census census_;
  DatasetPlan plan_;
  Skipped skipped_;
};

}  // namespace
}  // namespace detail::dataset

Result<ExportReport> export_dataset(const std::vector<std::string>& paths,
                                    const std::string& folder, const ExportOptions& options) {
  if (paths.empty()) return Error{"name an SGF file, a folder of them, or - for standard input"};
  if (!(options.validation >= 0 && options.validation <= 1)) {
    return Error{fmt::format("invalid validation share {}: use 0 to 1", options.validation)};
  }
  if (options.share.index >= options.share.count) {
    return Error{fmt::format("there is no job {} of {}: count from 0", options.share.index,
                             options.share.count)};
  }
  const Result<detail::os::SpooledInputs> inputs = detail::os::SpooledInputs::open(paths);
  if (!inputs) return inputs.error();
  try {
    return detail::dataset::Exporter(*inputs, options).run(folder);
  } catch (const BadResult& failure) {
    return Error{failure.what()};
  }
}

}  // namespace hoshi
