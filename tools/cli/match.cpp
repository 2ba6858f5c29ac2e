// hoshi match
#include "play/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "play/match_stats.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "os/shell_split.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::match_command {
namespace {

using detail::gtp::elo;
using detail::gtp::GameEnd;
using detail::gtp::MatchGame;
using detail::gtp::MatchOptions;
using detail::gtp::MatchReport;
using detail::gtp::MatchStats;

std::vector<std::string> read_command(const Arguments& arguments, const std::string& flag) {
  const std::optional<std::string> line = arguments.get(flag);
  if (line) return *detail::os::split_command(*line);
  throw BadResult({fmt::format("name both programs, as in {} \"gnugo --mode gtp\"", flag)});
}

MatchOptions read_options(const Arguments& arguments) {
  constexpr int most_moves = 100'000;
  MatchOptions options{
      .commands = {read_command(arguments, "--black"), read_command(arguments, "--white")},
      .alternate = arguments.has("--alternate"),
      .restart = arguments.has("--restart"),
      .folder = arguments.get("--sgf-dir")};
  read_game_setup(arguments, options.games);
  options.games.games = read_number(arguments, "--games", 1, MatchOptions::max_games).value_or(10);
  options.games.seed = read_seed(arguments);
  options.games.threads = read_threads(arguments);
  options.random_moves = static_cast<int>(
      read_number(arguments, "--opening", 0, options.games.size.points()).value_or(0));
  options.max_moves = read_number(arguments, "--max-moves", 1, most_moves);
  options.timeout = read_seconds(arguments, "--timeout").value_or(options.timeout);
  return options;
}

MatchReport play_with_progress(MatchOptions options) {
  if (options.folder) check_output_folder(*options.folder);
  ProgressBar bar(options.games.games);
  std::uint64_t finished = 0;
  options.on_game = [&](std::uint64_t, const detail::gtp::RefereedGame&) { bar.show(++finished); };
  options.cancelled = was_interrupted;
  catch_interrupts();
  return *detail::gtp::play_match(options);
}

std::int64_t count_of(const MatchReport& report, GameEnd end) {
  return std::ranges::count(report.games, end, &MatchGame::end);
}

/// JSON has no infinity and no NaN; nlohmann-json writes null for them.
Json report_json(const MatchReport& report, const MatchStats& stats) {
  Json results = Json::array();
  for (const MatchGame& game : report.games) {
    results.push_back({{"game", game.number},
                       {"first_plays", name(game.first_plays)},
                       {"handicap", game.handicap},
                       {"result", game.result},
                       {"end", name(game.end)},
                       {"moves", game.moves},
                       {"comment", game.comment}});
  }
  const auto [low, high] = stats.interval;
  return {{"games", report.games.size()},
          {"black_wins", stats.wins_by_color.black},
          {"white_wins", stats.wins_by_color.white},
          {"draws", stats.draws},
          {"void", stats.voids},
          {"first", report.titles[0]},
          {"second", report.titles[1]},
          {"first_wins", stats.wins},
          {"second_wins", stats.losses},
          {"win_rate", stats.win_rate},
          {"interval", {low, high}},
          {"elo", elo(stats.win_rate)},
          {"elo_interval", {elo(low), elo(high)}},
          {"distinct_games", stats.distinct},
          {"forfeits", count_of(report, GameEnd::forfeit)},
          {"resumed", report.resumed},
          {"interrupted", was_interrupted()},
          {"results", results}};
}

void print_incidents(const MatchReport& report) {
  constexpr int most_shown = 10;
  int count = 0;
  for (const MatchGame& game : report.games) {
    if (game.comment.empty() || ++count > most_shown) continue;
    fmt::print("{}game {}, {}: {}\n", count == 1 ? "\n" : "", game.number, game.result,
               game.comment);
  }
  if (count > most_shown) fmt::print("and {} more, which --json lists\n", count - most_shown);
}

void print_report(const MatchReport& report, const MatchStats& stats) {
  fmt::print("{}{} game{}: Black won {}, White {}; {} drawn, {} void\n\n",
             was_interrupted() ? "Interrupted after " : "", grouped(report.games.size()),
             report.games.size() == 1 ? "" : "s", stats.wins_by_color.black,
             stats.wins_by_color.white, stats.draws, stats.voids);
  const auto print_row = [](std::string_view label, int black, int white, std::string_view title) {
    fmt::print("{:<8}{:>6}{:>10}{:>10}  {}\n", label, black + white, black, white, title);
  };
  const ByColor<int>& first = stats.first_wins;
  fmt::print("          wins  as Black  as White\n");
  print_row("first", first.black, first.white, report.titles[0]);
  print_row("second", stats.wins_by_color.black - first.black,
            stats.wins_by_color.white - first.white, report.titles[1]);
  if (const auto [low, high] = stats.interval; !std::isnan(low)) {
    fmt::print("\nThe first program's, with 95% intervals:\n");
    fmt::print("win rate  {:.1f}%  ({:.1f}% to {:.1f}%)\n", 100 * stats.win_rate, 100 * low,
               100 * high);
    fmt::print("Elo       {:+.0f}  ({:+.0f} to {:+.0f})\n", elo(stats.win_rate), elo(low),
               elo(high));
  }
  print_incidents(report);
}

Exit run(const Arguments& arguments) {
  const MatchReport report = play_with_progress(read_options(arguments));
  const MatchStats stats = detail::gtp::match_stats(report.games);
  if (!report.failure || !report.games.empty()) {
    arguments.has("--json") ? print_json(report_json(report, stats)) : print_report(report, stats);
  }
  if (report.resumed > 0 && !arguments.has("--json")) {
    fmt::print("\n{} of the games are from an earlier run in {}.\n", grouped(report.resumed),
               detail::printable(*arguments.get("--sgf-dir")));
  }
  if (report.failure) throw BadResult(*report.failure);
  if (was_interrupted()) return Exit::interrupted;
  if (count_of(report, GameEnd::forfeit) > 0) return Exit::finding;
  if (stats.distinct < std::ssize(report.games)) {
    print_error(
        fmt::format("only {} of the {} games differ, and the intervals count those alone: "
                    "vary them with --opening 2",
                    stats.distinct, report.games.size()));
  }
  return Exit::success;
}

}  // namespace

Command describe() {
  return {
      .name = "match",
      .summary = "Referee games between two GTP programs, and report win rate and Elo",
      .options = {{"--black", "CMD", "The first program and its arguments; no shell is used"},
                  {"--white", "CMD", "The second program"},
                  {"--games", "N", "How many games to play [10]"},
                  {"--alternate", "", "Swap the colours after each game"},
                  {"--opening", "N", "Begin with N random moves [0]"},
                  option::size,
                  option::rules,
                  option::ko,
                  option::suicide,
                  option::komi,
                  option::handicaps,
                  option::placement,
                  option::stones,
                  {"--timeout", "S", "A program forfeits if one answer takes longer [60]"},
                  {"--max-moves", "N", "Stop a game there [3 for each point, at least 200]"},
                  {"--sgf-dir", "DIR", "Save each game there, and resume from those that it has"},
                  {"--restart", "", "Start both programs afresh for each game"},
                  option::seed,
                  option::threads.with_help("Games played at once [every core]"),
                  option::json},
      .run = run,
      .examples = {"hoshi match --size 9 --games 20 --alternate --black 'hoshi gtp --playouts 500' "
                   "--white 'hoshi gtp --policy random'"}};
}

}  // namespace hoshi::cli::match_command
