// hoshi match
#include "hoshi/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "options.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::match_command {
namespace {

PlayerOptions read_program(const Arguments& arguments, const std::string& flag) {
  const std::optional<std::string> line = arguments.get(flag);
  if (!line)
    throw BadResult({fmt::format("name both programs, as in {} \"gnugo --mode gtp\"", flag)});
  ProgramPlayer program{.command = *split_command(*line), .restart = arguments.has("--restart")};
  program.timeout = read_seconds(arguments, "--timeout").value_or(program.timeout);
  return {.kind = program};
}

MatchReport play(const Arguments& arguments) {
  constexpr int most_moves = 100'000;
  MatchOptions options{
      .players = {read_program(arguments, "--black"), read_program(arguments, "--white")},
      .alternate = !arguments.has("--no-alternate"),
      .max_moves = read_int(arguments, "--max-moves", 1, most_moves),
      .folder = arguments.get("--sgf-dir"),
      .seed = read_seed(arguments),
      .threads = read_threads(arguments)};
  if (!options.alternate && arguments.has("--alternate"))
    throw BadResult({"--alternate and --no-alternate contradict each other: give one"});
  read_game_setup(arguments, options);
  options.games =
      read_number(arguments, "--games", 1, MatchOptions::max_games).value_or(options.games);
  options.random_moves = read_int(arguments, "--opening", 0, options.size.points()).value_or(0);
  if (options.folder) check_output_folder(*options.folder);
  return with_progress(options, match);
}

int wins_with(const MatchReport& report, Color color) {
  return report.ratings[0].wins[color] + report.ratings[1].wins[color];
}

std::int64_t void_games(const MatchReport& report) {
  return std::ranges::count_if(report.games,
                               [](const MatchGame& game) { return game.outcome.is_void; });
}

std::int64_t count_of(const MatchReport& report, GameEnd end) {
  return std::ranges::count(report.games, end, &MatchGame::end);
}

/// JSON has no NaN, so nlohmann-json writes null for a win rate without a game.
Json report_json(const MatchReport& report) {
  Json results = Json::array();
  for (const MatchGame& game : report.games) {
    results.push_back({{"game", game.number},
                       {"first_plays", name(game.players.black == 0 ? Color::black : Color::white)},
                       {"handicap", game.handicap},
                       {"result", game.result},
                       {"end", name(game.end)},
                       {"moves", game.moves},
                       {"comment", game.comment}});
  }
  const Rating& first = report.ratings.front();
  return {{"games", report.games.size()},
          {"black_wins", wins_with(report, Color::black)},
          {"white_wins", wins_with(report, Color::white)},
          {"draws", first.draws},
          {"void", void_games(report)},
          {"first", report.names[0]},
          {"second", report.names[1]},
          {"first_wins", first.wins.black + first.wins.white},
          {"second_wins", first.losses},
          {"win_rate", first.win_rate},
          {"interval", first.win_rate_interval},
          {"elo", first.elo},
          {"elo_interval", first.elo_interval},
          {"distinct_games", report.distinct_games},
          {"forfeits", count_of(report, GameEnd::forfeit)},
          {"resumed", report.resumed},
          {"interrupted", report.interrupted},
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

void print_report(const MatchReport& report) {
  const Rating& first = report.ratings.front();
  fmt::print("{}{}: Black won {}, White {}; {} drawn, {} void\n\n",
             report.interrupted ? "Interrupted after " : "", counted(report.games.size(), "game"),
             wins_with(report, Color::black), wins_with(report, Color::white), first.draws,
             void_games(report));
  fmt::print("          wins  as Black  as White\n");
  for (const int place : {0, 1}) {
    const auto [black, white] = report.ratings[place].wins;
    fmt::print("{:<8}{:>6}{:>10}{:>10}  {}\n", place == 0 ? "first" : "second", black + white,
               black, white, report.names[place]);
  }
  if (const auto [low, high] = first.win_rate_interval; !std::isnan(low)) {
    fmt::print("\nThe first program's, with 95% intervals:\n");
    fmt::print("win rate  {:.1f}%  ({:.1f}% to {:.1f}%)\n", 100 * first.win_rate, 100 * low,
               100 * high);
    fmt::print("Elo       {:+.0f}  ({:+.0f} to {:+.0f})\n", first.elo, first.elo_interval[0],
               first.elo_interval[1]);
  }
  print_incidents(report);
}

Exit run(const Arguments& arguments) {
  const MatchReport report = play(arguments);
  if (!report.failure || !report.games.empty()) {
    arguments.has("--json") ? print_json(report_json(report)) : print_report(report);
  }
  if (report.resumed > 0 && !arguments.has("--json")) {
    fmt::print("\n{} of the games are from an earlier run in {}.\n", grouped(report.resumed),
               detail::printable(*arguments.get("--sgf-dir")));
  }
  if (report.failure) throw BadResult(*report.failure);
  if (report.interrupted) return Exit::interrupted;
  if (count_of(report, GameEnd::forfeit) > 0) return Exit::finding;
  if (report.distinct_games < report.games.size()) {
    print_error(
        fmt::format("only {} of the {} games differ, and the intervals count those alone: "
                    "vary them with --opening 2",
                    report.distinct_games, report.games.size()));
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
                  {"--alternate", "", "Swap the colours after each game, as it does by default"},
                  {"--no-alternate", "", "Give the first program Black in every game"},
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
      .examples = {"hoshi match --size 9 --games 20 --black 'hoshi gtp --playouts 50' "
                   "--white 'hoshi gtp --policy uniform'"}};
}

}  // namespace hoshi::cli::match_command
