// hoshi selfplay: plays games into a data set.
#include "common/selfplay.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "dataset_common.hpp"
#include "options.hpp"
#include "progress_bar.hpp"
#include "records.hpp"

namespace hoshi::cli::selfplay_command {
namespace {

/// `--from` takes one file, so the rest arrive as operands.
std::vector<Record> read_start_records(const Arguments& arguments) {
  if (!arguments.has("from")) {
    if (!arguments.operands.empty() || arguments.has("move") || arguments.has("charset")) {
      throw BadResult(
          {"files, --move and --charset are for --from FILE...: see 'hoshi selfplay --help'"});
    }
    return {};
  }
  std::vector<std::string> paths{*arguments.get("from")};
  paths.insert(paths.end(), arguments.operands.begin(), arguments.operands.end());
  const RecordOverrides overrides = read_overrides(arguments);
  const std::optional<int> moves = read_int(arguments, "move");

  std::vector<Record> records;
  const auto add = [&](Record record) {
    if (moves && std::cmp_less(*moves, record.moves.size())) record.keep_first_moves(*moves);
    records.push_back(std::move(record));
    return check_start(records.back(), records.front().size, overrides.rules_for(records.front()));
  };
  const auto work = [&](const detail::io::Origin& origin, const Result<Record>& record) {
    return [&, origin, record] {
      if (const Result<void> added = record ? add(*record) : record.error(); !added) {
        const std::string game = origin.in_collection ? fmt::format(", game {}", origin.game) : "";
        throw BadResult({fmt::format("{}{}: {}", origin.file, game, added.error().message),
                         added.error().kind});
      }
    };
  };
  detail::io::for_each_record(paths, read_charset(arguments), read_threads(arguments), work)
      .value();
  if (records.empty()) throw BadResult({"--from found no game: name SGF files"});
  return records;
}

SelfplayReport play_with_progress(const std::string& folder, SelfplayOptions options) {
  ProgressBar bar;
  options.on_progress = bar.callback();
  return *selfplay(folder, options);
}

void print_report(const std::string& folder, const SelfplayReport& report) {
  print_summary(folder, report);
  const auto [resigned, played_out, mistakes] = report.resignations;
  if (resigned + played_out == 0) return;
  fmt::print("{} resigned; of {} played out instead, {} would have been resigned by mistake\n",
             counted(resigned, "game"), grouped(played_out), grouped(mistakes));
}

Exit run(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.get("--out");
  if (!folder) throw BadResult({"name a folder for the data set with --out DIR"});
  const SelfplayReport summary = play_with_progress(
      *folder, common::read_selfplay_options(arguments, read_start_records(arguments)));
  arguments.has("--json") ? print_json(common::report_fields(summary))
                          : print_report(*folder, summary);
  if (!summary.interrupted) return Exit::success;
  flush_output();
  print_error("interrupted; the same command goes on from the finished shards");
  return Exit::interrupted;
}

}  // namespace

Command describe() {
  return {
      .name = "selfplay",
      .summary = "Play games into training data",
      .options =
          {{"--out", "DIR", "The folder of the data set. The same command resumes it"},
           {"--games", "N", "How many games to play [1000]"},
           {"--policy", "NAME", "How moves are chosen: uniform, tactical or mcts [mcts]"},
           {"--playouts", "N", "For each move of mcts [16]"},
           {"--full-share", "SHARE", "Of the moves that get that search, and a policy target [1]"},
           {"--fast-simulations", "N", "For each other move [a quarter of the playouts]"},
           {"--resign", "RATE", "Resign below this win rate; 0 for never [0]"},
           {"--play-out", "SHARE", "Of the games in which nobody resigns, to count mistakes [0.1]"},
           option::network,
           {"--label-playouts", "N", "Label each position with the mean of N playouts"},
           {"--label-policy", "NAME",
            "Of those playouts: tactical or uniform [tactical]; or network, for one evaluation"},
           {"--positions-per-game", "N", "Keep N positions of each game, drawn at random [all]"},
           option::size.with_help("Such as 9 or 7x4; or several to mix, such as 9,13,19 [19]"),
           option::rules.with_help(std::string(option::rules.help) + "; or several"),
           option::ko,
           option::suicide,
           option::komi.with_help("A multiple of 0.5; or several, such as 6.5,7.5"),
           {"--komi-spread", "N", "Add a whole number from -N to N to each game's komi [0]"},
           {"--komi-per-stone", "POINTS",
            "Add this much komi for each handicap stone [the even komi]"},
           option::handicaps,
           option::placement,
           option::stones,
           option::from.with_help("Start from the games of these SGF files or folders, in turn"),
           option::move,
           option::charset,
           {"--sgf", "", "Also write the games as SGF, in DIR/games"},
           {"--format", "NAME", "npz, or katago for KataGo's trainer [npz]"},
           option::layout,
           option::validation,
           option::games_per_shard.with_help("[up to 1024, and under a minute's work]"),
           option::shard,
           option::seed,
           option::threads,
           option::backend,
           option::json},
      .run = run,
      .operands = Option{"FILE", "", "More files for --from"},
      .examples = {
          "hoshi selfplay --out searched --size 9 --games 500 --handicap 0-3 --playouts 64",
          "hoshi selfplay --out mixed --size 9,13,19 --rules chinese,japanese --format katago",
          "hoshi selfplay --out labelled --games 10k --policy uniform --label-playouts 256 "
          "--positions-per-game 8"}};
}

}  // namespace hoshi::cli::selfplay_command
