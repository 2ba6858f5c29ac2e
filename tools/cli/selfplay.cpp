#include "hoshi/selfplay.hpp"

#include <limits>
#include <nlohmann/json.hpp>

#include "dataset_common.hpp"
#include "interrupt.hpp"
#include "opening.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::selfplay_command {
namespace {

/// The library checks the ranges, and names them.
std::optional<int> read_int(const Arguments& arguments, const std::string& flag) {
  return read_number(arguments, flag, 0, std::numeric_limits<int>::max());
}

SelfplayOptions read_options(const Arguments& arguments) {
  SelfplayOptions options;
  read_opening(arguments, options);
  options.games = read_number(arguments, "--games", 1).value_or(options.games);
  options.seed = read_seed(arguments);
  options.komi_spread = read_int(arguments, "--komi-spread").value_or(0);
  options.policy = read(arguments, "--policy", parse_selfplay_policy);
  options.playouts = read_int(arguments, "--playouts");
  options.label_playouts = read_int(arguments, "--label-playouts").value_or(0);
  options.positions_per_game = read_int(arguments, "--positions-per-game");
  options.layout = read(arguments, "--layout", parse_layout).value_or(options.layout);
  options.symmetries = arguments.has("--symmetries");
  options.validation = read_validation(arguments);
  options.games_per_shard = read_number(arguments, "--games-per-shard");
  options.share = read_shard(arguments);
  options.threads = read_threads(arguments);
  options.backend = read_backend(arguments);
  return options;
}

DatasetSummary play_with_progress(const std::string& folder, SelfplayOptions options) {
  catch_interrupts();
  std::optional<ProgressBar> bar;
  options.on_progress = [&](std::uint64_t done, std::uint64_t total) {
    if (total > 0 && !bar) bar.emplace(total);
    if (bar) bar->show(done);
    return !was_interrupted();
  };
  return *selfplay(folder, options);
}

Exit run(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.get("--out");
  if (!folder) throw BadResult({"name a folder for the data set with --out DIR"});
  const DatasetSummary summary = play_with_progress(*folder, read_options(arguments));
  arguments.has("--json") ? print_json(summary_json(summary)) : print_summary(*folder, summary);
  if (!was_interrupted()) return Exit::success;
  flush_output();
  print_error("interrupted; the same command goes on from the finished shards");
  return Exit::interrupted;
}

}  // namespace

Command describe() {
  return {
      .name = "selfplay",
      .summary = "Play games into training data",
      .options = {{"--out", "DIR", "The folder of the data set. The same command resumes it"},
                  {"--games", "N", "How many games to play [1000]"},
                  {"--policy", "NAME", "How moves are chosen: random or mcts [mcts]"},
                  {"--playouts", "N", "For each move of mcts [200]"},
                  {"--label-playouts", "N",
                   "Label each position with the mean of N random playouts"},
                  {"--positions-per-game", "N",
                   "Keep N positions of each game, drawn at random [all]"},
                  option::size,
                  option::rules,
                  option::ko,
                  option::suicide,
                  option::komi,
                  {"--komi-spread", "N", "Add a whole number from -N to N to each game's komi [0]"},
                  option::handicaps,
                  option::placement,
                  option::stones,
                  option::layout,
                  option::symmetries,
                  option::validation,
                  option::games_per_shard.with_help("[up to 1024, and under a minute's work]"),
                  option::shard,
                  option::seed,
                  option::threads,
                  option::backend,
                  option::json},
      .run = run,
      .examples = {
          "hoshi selfplay --out searched --size 9 --games 500 --handicap 0-3 --playouts 400",
          "hoshi selfplay --out labelled --games 10k --policy random --label-playouts 256 "
          "--positions-per-game 8"}};
}

}  // namespace hoshi::cli::selfplay_command
