// export_dataset(). The records are read twice. The first pass fixes the plan, so that no shard is
// written before it is known to belong in the folder, and each job of several knows its own.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <filesystem>
#include <map>
#include <unordered_set>
#include <utility>

#include "core/progress.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "dataset/dataset_writer.hpp"
#include "dataset/folder.hpp"
#include "dataset/known_rows.hpp"
#include "dataset/labels.hpp"
#include "dataset/recorded_game.hpp"
#include "hoshi/dataset.hpp"
#include "hoshi/symmetry.hpp"
#include "hoshi/version.hpp"
#include "io/overrides.hpp"
#include "io/record_pipeline.hpp"
#include "os/files.hpp"
#include "os/spooled_inputs.hpp"

namespace hoshi {
namespace detail::dataset {
namespace {

/// The number and the digest of the games in one shard.
struct ShardContents {
  std::uint64_t first_record = 0;
  std::uint64_t games = 0;
  std::uint64_t digest = 0;

  void add(std::uint64_t record, std::uint64_t game_digest) {
    if (games++ == 0) first_record = record;
    digest = mix(mix(digest + record) + game_digest);
  }
  friend bool operator==(const ShardContents&, const ShardContents&) = default;
};

/// The games that can be exported together.
struct GameIndex {
  BoardSize size;  ///< The most columns and the most rows of any.
  std::uint64_t games = 0;
  std::uint64_t held_out = 0;
  std::array<std::vector<ShardContents>, 2> splits;  ///< Training, then validation.
  std::string sources = "game\tfile\tgame_in_file\n";
};

/// The first pass may take long, and the folder is made only after it.
void require_writable(const std::string& folder) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::exists(path_in(folder, manifest_name), ignored)) return;
  fs::path existing = fs::absolute(folder, ignored);
  while (existing.has_relative_path() && !fs::exists(existing, ignored))
    existing = existing.parent_path();
  const bool is_folder = fs::is_directory(existing, ignored);
  if (folder.empty() || (is_folder && access(existing.c_str(), W_OK) == 0)) return;
  throw BadResult({fmt::format("cannot write {}: {}", folder,
                               std::generic_category().message(is_folder ? errno : ENOTDIR)),
                   ErrorKind::io});
}

/// Whether an error loses games that may be sound, unlike one in the text of a record.
bool loses_games(const io::Origin& origin, const Error& error) {
  using enum ErrorKind;
  return error.kind == damaged || error.kind == ErrorKind::io || error.kind == unsupported ||
         (error.kind == limit_exceeded && origin.game == 0);
}

/// A path as a field that neither a CSV reader nor a spreadsheet takes for more than text.
std::string path_field(const std::string& path) {
  const bool is_stdin = path == "-" || path.starts_with("-!");
  const bool is_special = std::string_view("\"=+-@ ").find(path[0]) != std::string_view::npos;
  return (is_special && !is_stdin ? "./" : "") + printable(path);
}

class Exporter {
 public:
  Exporter(const os::SpooledInputs& inputs, const ExportOptions& options)
      : inputs_(inputs), options_(options), progress_(options.on_progress) {
    if (options.format == ShardFormat::leela_zero && !options.size) options_.size = BoardSize();
    // KataGo is built for boards up to 19x19, and one larger game would pad all the others.
    if (options.format == ShardFormat::katago && !options.size && !options.mix_sizes) {
      options_.size = BoardSize();
      options_.mix_sizes = true;
    }
    if (options.network_labels == NetworkLabels::all) options_.evaluator = options.network;
    if (const Network* const network = options_.evaluator.network())
      options_.evaluator_name = network->name();
  }

  ExportReport run(const std::string& folder) && {
    std::optional<DatasetWriter> writer;
    try {
      validate(plan_for({options_.size.value_or(BoardSize()), 1, options_.validation > 0})).value();
      require_writable(folder);
      index_ = index_sound_games();
      if (!options_.mix_sizes) options_.size = index_.size;
      if (options_.evaluator && options_.evaluator_name.empty()) name_evaluator();
      plan_ = plan_for(index_);
      writer = *DatasetWriter::open(folder, plan_, stops_at_damage());
      if (!options_.sources.empty()) os::write_file(options_.sources, index_.sources).value();
      write_shards(*writer);
    } catch (const Stopped&) {
      if (!writer) return {{.interrupted = true}};
    }
    DatasetSummary summary = *writer->finish();
    summary.interrupted = progress_.is_stopped();
    return {summary, skipped_, warnings_, known_labels(folder)};
  }

 private:
  Layout layout() const { return options_.layout.value_or(default_layout(options_.format)); }

  std::uint64_t games_per_shard(BoardSize size) const {
    const int turns = options_.mix_sizes ? Symmetry::count : Symmetry::count_for(size);
    return options_.games_per_shard.value_or(
        options_.format == ShardFormat::leela_zero ? 32 : 256 / (options_.symmetries ? turns : 1));
  }

  /// A manifest cannot see the weights of a function, but any change to them shows in its answers.
  void name_evaluator() {
    const ReplayedGame probe({.size = index_.size,
                              .rules = Rules(),
                              .komi = Komi(),
                              .moves = {Move::pass(Color::black)}});
    std::uint64_t hash = 0;
    for (Estimate& answer :
         estimate(probe, 0, std::array{0, 1}, options_.evaluator, layout(), options_.batch_size)) {
      answer.ownership.insert(answer.ownership.end(), {answer.result, answer.score});
      for (const float number : answer.ownership)
        hash = mix(hash + std::bit_cast<std::uint32_t>(number));
    }
    options_.evaluator_name = fmt::format("answers-{:016x}", hash);
  }

  void report_progress(std::uint64_t done, std::uint64_t total) {
    progress_.set(done, total);
    progress_.poll_or_throw();
  }

  bool stops_at_damage() const { return first_damage_ && !options_.skip_damaged; }

  bool is_suspect(std::uint64_t record) const {
    return record < is_suspect_.size() && is_suspect_[record];
  }

  void note_damage(const io::Origin& origin, const Error& error) {
    is_suspect_.resize(std::max<std::size_t>(is_suspect_.size(), origin.index));
    std::fill_n(is_suspect_.begin() + static_cast<std::ptrdiff_t>(origin.index - origin.suspects),
                origin.suspects, true);
    if (first_damage_) return;
    first_damage_ =
        Error{fmt::format("{}: {}; replace the file, or go on without it with `skip_damaged`",
                          printable(inputs_.name_of(origin.file)), error.message),
              error.kind};
  }

  /// A checksum comes after the games that it covers, so one that fails needs another pass.
  GameIndex index_sound_games() {
    std::optional<GameIndex> index = index_games();
    if (std::ranges::count(is_suspect_, true) > 0) index = index_games();
    if (index) return std::move(*index);
    if (stops_at_damage()) throw BadResult(*first_damage_);
    throw BadResult(
        {fmt::format("no game can be exported ({} skipped); {}", records_, first_skip_)});
  }

  /// Unless sizes are mixed, it indexes the commonest, and of two equally common the larger.
  std::optional<GameIndex> index_games() {
    std::map<std::pair<int, int>, GameIndex> by_size;
    std::unordered_set<std::uint64_t> seen;
    records_ = 0;
    is_duplicate_.clear();
    first_skip_.clear();
    const auto work = [&](const io::Origin& origin, const Result<Record>& record) {
      const auto damage = !record && loses_games(origin, record.error())
                              ? std::optional(record.error())
                              : std::nullopt;
      return [&, origin, damage, verdict = filter_record(record, options_)] {
        report_progress(++records_, 0);
        if (damage) note_damage(origin, *damage);
        const auto* const game =
            is_suspect(origin.index) ? nullptr : std::get_if<Accepted>(&verdict);
        is_duplicate_.push_back(game != nullptr && options_.drop_duplicates &&
                                !seen.insert(game->identity).second);
        if (game != nullptr && !is_duplicate_.back()) {
          const BoardSize size = options_.mix_sizes ? BoardSize() : game->record.size;
          add_game(*game, origin, by_size[{-size.points(), size.rows()}]);
        }
        if (const auto* const reason = std::get_if<SkipReason>(&verdict);
            reason != nullptr && first_skip_.empty())
          first_skip_ = fmt::format("{}: {}", inputs_.name_of(origin.file), reason->why);
      };
    };
    io::for_each_record(inputs_.paths(), options_.charset, options_.threads, work).value();
    if (by_size.empty()) return std::nullopt;
    const auto fewer = [](const auto& a, const auto& b) { return a.second.games < b.second.games; };
    return std::move(std::max_element(by_size.begin(), by_size.end(), fewer)->second);
  }

  void add_game(const Accepted& game, const io::Origin& origin, GameIndex& index) const {
    const BoardSize size = game.record.size;
    index.size = index.games == 0 ? size
                                  : *BoardSize::of(std::max(size.columns(), index.size.columns()),
                                                   std::max(size.rows(), index.size.rows()));
    ++index.games;
    index.held_out += game.held_out ? 1 : 0;
    std::vector<ShardContents>& split = index.splits[game.held_out];
    if (split.empty() || split.back().games == games_per_shard(index.size)) split.emplace_back();
    split.back().add(origin.index, game.digest);
    if (options_.sources.empty()) return;
    index.sources += fmt::format("{}\t{}\t{}\n", origin.index,
                                 path_field(inputs_.name_of(origin.file)), origin.game);
  }

  DatasetPlan plan_for(const GameIndex& index) const {
    ShardContents all;
    for (const std::vector<ShardContents>& split : index.splits) {
      for (const ShardContents& contents : split) all.add(contents.games, contents.digest);
    }
    const auto text = [](const auto& term) { return term ? std::string(name(*term)) : "recorded"; };
    return {{options_.format, layout(), index.size, options_.symmetries},
            index.games,
            index.held_out,
            games_per_shard(index.size),
            {{"command", "export"},
             {"hoshi", std::string(version())},
             {"records", fmt::format("{:016x}", all.digest)},
             {"rules", text(options_.rules)},
             {"ko", text(options_.ko)},
             {"suicide", text(options_.suicide)},
             {"komi", options_.komi ? fmt::format("{}", options_.komi->points()) : "recorded"},
             {"dead", options_.estimate_dead ? "auto" : "marked"},
             {"labels", labels_text()},
             {"validation", fmt::format("{}", options_.validation)},
             {"seed", std::to_string(options_.seed)}}};
  }

  std::string labels_text() const {
    const std::string each = options_.evaluator ? "each by " + options_.evaluator_name + "; " : "";
    if (options_.label_playouts > 0)
      return fmt::format("{}{} {}", each, options_.label_playouts, name(options_.label_policy));
    if (options_.network_labels == NetworkLabels::none ||
        options_.format == ShardFormat::leela_zero)
      return each + "recorded";
    return fmt::format("{}missing ownership by {}", each, options_.network.name());
  }

  [[noreturn]] static void fail_changed() {
    throw BadResult({"the records changed while they were read: restore them, or use a new folder",
                     ErrorKind::io});
  }

  /// The shard that an accepted record belongs to, and what the first pass found in it.
  std::pair<std::uint64_t, const ShardContents*> place_of(std::uint64_t record,
                                                          bool held_out) const {
    const std::vector<ShardContents>& split = index_.splits[held_out];
    const auto after = std::partition_point(
        split.begin(), split.end(),
        [&](const ShardContents& contents) { return contents.first_record <= record; });
    if (after == split.begin()) fail_changed();
    return {(held_out ? index_.splits[0].size() : 0) + (after - split.begin() - 1), &*(after - 1)};
  }

  void write_shards(const DatasetWriter& writer) {
    std::vector<bool> wanted;
    for (std::uint64_t shard = 0; shard < plan_.shards(); ++shard) {
      wanted.push_back(options_.share.includes(shard) && !*writer.has(shard));
      report_progress(0, records_);
    }
    // Without its last shard, nothing can take the data set for complete.
    if (stops_at_damage()) wanted.back() = false;

    struct OpenShard {
      ShardContents contents;
      std::vector<EncodedGame> games;
    };
    std::array<OpenShard, 2> open_shards;
    auto unwritten = std::count(wanted.begin(), wanted.end(), true);
    const auto work = [&](const io::Origin& origin,
                          const Result<Record>& record) -> std::function<void()> {
      const std::uint64_t index = origin.index;
      if (!record && loses_games(origin, record.error())) {
        return [this, origin, error = record.error()] {
          if (!first_damage_) fail_changed();
          if (stops_at_damage()) throw BadResult(*first_damage_);
          skip(origin, {&Skipped::damaged, error.message});
        };
      }
      if (is_suspect(index)) return [this, origin] { skip(origin, {&Skipped::damaged, "", true}); };
      if (index < is_duplicate_.size() && is_duplicate_[index]) {
        return [this, origin] { skip(origin, {&Skipped::duplicate, "", true}); };
      }
      const auto verdict = filter_record(record, options_);
      if (const auto* const reason = std::get_if<SkipReason>(&verdict)) {
        return [this, origin, reason = *reason] { skip(origin, reason); };
      }
      const auto& game = std::get<Accepted>(verdict);
      const auto place = place_of(index, game.held_out);
      auto report = [this, origin, warnings = game.warnings] { report_accepted(origin, warnings); };
      if (!wanted[place.first]) return report;

      return [&, index, place, report, digest = game.digest, &open = open_shards[game.held_out],
              encoded = encode_record(game, index, plan_.encoding, options_)]() mutable {
        open.contents.add(index, digest);
        open.games.push_back(std::move(encoded));
        if (open.contents.games == place.second->games) {
          if (open.contents != *place.second) fail_changed();
          KnownRows known;
          for (const EncodedGame& each : open.games) known.add(each.known);
          writer.write(place.first, std::exchange(open, {}).games).value();
          written_[place.first] = known;
          --unwritten;
        }
        report();
      };
    };
    // A function must be called on the caller's thread.
    const int threads = options_.evaluator.function() ? 1 : options_.threads;
    io::for_each_record(inputs_.paths(), options_.charset, threads, work).value();
    if (unwritten > 0 || stops_at_damage()) fail_changed();
  }

  /// The shards of earlier runs and of other jobs are read for it, unless this run was stopped.
  KnownLabels known_labels(const std::string& folder) const {
    KnownRows known;
    std::uint64_t rows = 0;
    for (std::uint64_t shard = 0; shard < plan_.shards(); ++shard) {
      const auto own = written_.find(shard);
      if (own == written_.end() && progress_.is_stopped()) continue;
      const ShardState state = inspect_shard(
          folder, plan_, shard, own == written_.end() ? Depth::content : Depth::footer);
      if (state.kind != ShardState::Kind::valid) continue;
      rows += state.entry.positions;
      known.add(own != written_.end() ? own->second
                                      : read_known_rows(path_in(folder, plan_.file_of(shard)),
                                                        plan_.encoding, state.entry.positions));
    }
    if (plan_.encoding.format == ShardFormat::leela_zero) known.score = 0;
    const auto share = [&](std::uint64_t count) {
      return rows == 0 ? 0 : static_cast<double>(count) / static_cast<double>(rows);
    };
    return {share(known.result), share(known.score), share(known.ownership)};
  }

  void report_accepted(const io::Origin& origin, const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
      if (filter_.is_new(warning))
        warnings_.push_back(
            fmt::format("{}: {}", printable(inputs_.name_of(origin.file)), warning));
    }
    report_progress(origin.index + 1, records_);
  }

  void skip(const io::Origin& origin, const SkipReason& reason) {
    const bool is_first = ++(skipped_.*reason.count) == 1;
    if (!reason.is_requested) {
      const std::string file = inputs_.name_of(origin.file);
      if (options_.on_skip) options_.on_skip(file, origin.game, reason.why);
      if (is_first || reason.count == &Skipped::damaged)
        warnings_.push_back(skip_message(file, origin.game, reason.why));
    }
    report_progress(origin.index + 1, records_);
  }

  const os::SpooledInputs& inputs_;
  ExportOptions options_;
  Progress progress_;
  std::uint64_t records_ = 0;
  GameIndex index_;
  DatasetPlan plan_;
  Skipped skipped_;
  std::vector<bool> is_duplicate_;  // These two are by the index of a record.
  std::vector<bool> is_suspect_;
  std::optional<Error> first_damage_;
  std::string first_skip_;
  std::map<std::uint64_t, KnownRows> written_;  // By shard.
  io::WarningFilter filter_;
  std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace detail::dataset

std::string skip_message(const std::string& file, std::uint64_t game, const std::string& why) {
  return fmt::format("skipped {}{}: {}", detail::printable(file),
                     game > 1 ? fmt::format(", game {}", game) : "", why);
}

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
  constexpr int most_label_playouts = 100'000;  // So that a game takes seconds at most.
  if (options.label_playouts < 0 || options.label_playouts > most_label_playouts) {
    return Error{fmt::format("invalid `label_playouts` {}: use 0 to {}", options.label_playouts,
                             most_label_playouts)};
  }
  const bool labels_each = options.network_labels == NetworkLabels::all;
  if (labels_each && (options.label_playouts > 0 || options.evaluator))
    return Error{"`label_policy` network gives every label: leave out the other labeller"};
  if (options.format == ShardFormat::leela_zero &&
      (labels_each || options.label_playouts > 0 || options.evaluator || options.mix_sizes)) {
    return Error{"Leela Zero chunks hold one size and no estimated labels: use the format npz"};
  }
  if (!options.evaluator && (options.batch_size != 0 || !options.evaluator_name.empty()))
    return Error{"`batch_size` and `evaluator_name` need an `evaluator`: give one"};
  constexpr int largest_batch = 65'536;
  if (options.batch_size < 0 || options.batch_size > largest_batch) {
    return Error{
        fmt::format("invalid `batch_size` {}: use up to {}", options.batch_size, largest_batch)};
  }
  for (const std::string& rank : {options.min_rank, options.max_rank}) {
    if (const Result<int> level = detail::dataset::rank_level(rank); !level && !rank.empty())
      return level.error();
  }
  const Result<detail::os::SpooledInputs> inputs = detail::os::SpooledInputs::open(paths);
  if (!inputs) return inputs.error();
  try {
    return detail::dataset::Exporter(*inputs, options).run(folder);
  } catch (const BadResult& failure) {
    return Error{failure.what(), failure.kind()};
  }
}

}  // namespace hoshi
