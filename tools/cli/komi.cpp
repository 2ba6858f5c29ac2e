// hoshi komi
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "play/komi_search.hpp"
#include "hoshi/search.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "os/shell_split.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::komi_command {
namespace {

using detail::gtp::EvenKomi;
using detail::gtp::KomiSearchOptions;

KomiSearchOptions read_options(const Arguments& arguments) {
  KomiSearchOptions options{.seed = read_seed(arguments), .threads = read_threads(arguments)};
  read_game_setup(arguments, options.setup);
  if (const std::optional<std::string> line = arguments.get("--engine")) {
    if (arguments.has("--playouts"))
      throw BadResult({"--playouts is for hoshi's own search: leave it or --engine out"});
    options.engine = *detail::os::split_command(*line);
  }
  options.playouts =
      static_cast<int>(read_number(arguments, "--playouts", 1, SearchOptions::max_playouts)
                           .value_or(options.playouts));
  options.timeout = read_seconds(arguments, "--timeout").value_or(options.timeout);
  options.games_each =
      read_number(arguments, "--games", 1, options.games_each).value_or(options.games_each);
  const detail::os::Seconds without_limit = std::chrono::years(1);
  options.time = read_seconds(arguments, "--seconds")
                     .value_or(arguments.has("--games") ? without_limit : options.time);
  return options;
}

std::vector<EvenKomi> search_with_progress(KomiSearchOptions options) {
  constexpr int percent = 100;
  ProgressBar bar(percent);
  options.on_progress = [&](double share) {
    bar.show(static_cast<std::uint64_t>(percent * share));
    return !was_interrupted();
  };
  catch_interrupts();
  return *detail::gtp::search_komi(options);
}

Json report_json(const KomiSearchOptions& options, const std::vector<EvenKomi>& found) {
  Json rows = Json::array();
  for (const EvenKomi& row : found) {
    rows.push_back({{"handicap", row.handicap},
                    {"komi", row.komi},
                    {"interval", row.interval},
                    {"games", row.games}});
  }
  return {{"size", to_string(options.setup.size)},
          {"rules", name(options.setup.rules.set)},
          {"by_handicap", rows},
          {"interrupted", was_interrupted()}};
}

void print_report(const Arguments& arguments, const KomiSearchOptions& options,
                  const std::vector<EvenKomi>& found) {
  const Rules& rules = options.setup.rules;
  fmt::print("{}{}, {} rules, self-play of {}\n\n", was_interrupted() ? "Interrupted. " : "",
             to_string(options.setup.size), name(rules.set),
             detail::printable(arguments.get("--engine")
                                   .value_or(fmt::format("hoshi's search with {} playouts a move",
                                                         options.playouts))));
  fmt::print("handicap  even komi    95% interval  compensation  games\n");
  for (const auto& [handicap, komi, interval, games] : found) {
    fmt::print("{:>8}{:>11}{:>16}{:>14}{:>7}\n", handicap,
               games == 0 ? "-" : fmt::format("{}", komi),
               games == 0 ? "-" : fmt::format("{} to {}", interval[0], interval[1]),
               compensation_points(rules.compensation, handicap), grouped(games));
  }
}

Exit run(const Arguments& arguments) {
  const KomiSearchOptions options = read_options(arguments);
  const std::vector<EvenKomi> found = search_with_progress(options);
  arguments.has("--json") ? print_json(report_json(options, found))
                          : print_report(arguments, options, found);
  if (was_interrupted()) return Exit::interrupted;
  constexpr std::uint64_t too_few = 10;
  if (std::ranges::min(found, {}, &EvenKomi::games).games < too_few) {
    print_error(
        fmt::format("a figure from fewer than {} games says little: give more --seconds", too_few));
  }
  return Exit::success;
}

}  // namespace

Command describe() {
  return {
      .name = "komi",
      .summary = "Find by self-play the komi that makes each handicap even",
      .options = {option::size,
                  option::rules,
                  option::ko,
                  option::suicide,
                  option::handicaps,
                  option::placement,
                  option::stones,
                  {"--seconds", "S", "How long to play, in all [60, or no limit with --games]"},
                  {"--games", "N", "The most games for each handicap"},
                  {"--playouts", "N", "For each move of hoshi's search [300]"},
                  {"--engine", "CMD", "A GTP program to play both sides instead; no shell is used"},
                  {"--timeout", "S", "The longest that it may take for one answer [60]"},
                  option::seed,
                  option::threads.with_help("Games played at once [every core]"),
                  option::json},
      .run = run,
      .examples = {"hoshi komi --size 9 --handicap 2-4 --seconds 30"}};
}

}  // namespace hoshi::cli::komi_command
