// hoshi selfplay: plays games into a data set.
#include "common/selfplay.hpp"

#include <nlohmann/json.hpp>

#include "dataset_common.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::selfplay_command {
namespace {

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
  const DatasetSummary summary =
      play_with_progress(*folder, common::read_selfplay_options(arguments));
  arguments.has("--json") ? print_json(common::report_fields(summary))
                          : print_summary(*folder, summary);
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
