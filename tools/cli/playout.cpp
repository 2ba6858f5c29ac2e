// hoshi playout: plays random games and reports on them.
#include "common/playout.hpp"

#include <fmt/format.h>

#include <cmath>
#include <exception>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "hoshi/outcome.hpp"
#include "options.hpp"
#include "os/files.hpp"
#include "output.hpp"
#include "playout_files.hpp"
#include "progress_bar.hpp"
#include "records.hpp"

namespace hoshi::cli::playout_command {
namespace {

std::optional<Record> read_start(const Arguments& arguments) {
  std::optional<StartingPoint> start = read_from(arguments);
  if (!start) return std::nullopt;
  return std::move(start->record);
}

void check_merging(const Arguments& arguments) {
  if (!arguments.has("--merge")) {
    if (arguments.operands.empty()) return;
    throw BadResult(
        {fmt::format("unexpected word {}: files are for --merge, and a record is --from",
                     detail::quote(arguments.operands.front()))});
  }
  if (arguments.operands.empty()) throw BadResult({"--merge needs the files of the parts"});
  for (const char* const flag : {"--shard", "--sgf-dir"}) {
    if (arguments.has(flag)) {
      throw BadResult({fmt::format("--merge plays no games: leave out {}", flag)});
    }
  }
}

PlayoutOptions read_options(const Arguments& arguments) {
  check_merging(arguments);
  std::optional<PolicyWeights> weights;
  if (const auto path = arguments.get("--weights")) weights = *PolicyWeights::load(*path);
  PlayoutOptions options = common::read_playout_options(arguments, read_start(arguments), weights);
  if (const auto path = arguments.get("--svg")) {
    check_svg_output(*path);
    options.ownership = true;
  }
  if (const auto folder = arguments.get("--sgf-dir")) save_games_in(*folder, options);
  return options;
}

double games_per_second(const PlayoutReport& report) {
  return static_cast<double>(report.games) / report.seconds;
}

Json report_json(const PlayoutOptions& options, const PlayoutReport& report) {
  Json json = common::report_fields(report);
  json.update({{"size", to_string(options.size)},
               {"rules", name(options.rules.set)},
               {"ko", name(options.rules.ko)},
               {"suicide", name(options.rules.suicide)},
               {"seed", options.seed},
               {"first_game", options.first_game},
               {"games_per_second", games_per_second(report)},
               {"interrupted", report.interrupted}});
  if (options.from) json["from_move"] = options.from->moves.size();
  return json;
}

std::string figure(fmt::format_string<double> format, double value) {
  return std::isnan(value) ? "-" : fmt::format(format, +value);
}

void print_row(std::string_view label, std::string_view komi, const PlayoutStatistics& row,
               double median_lead) {
  fmt::print(
      "{:>8} {:>5} {:>11} {:>10} {:>16} {:>11} {:>12} {:>11}\n", label, komi, grouped(row.games),
      figure("{:.2f}%", 100 * row.black_win_rate),
      figure("{:.2f} to ", 100 * row.interval_low) + figure("{:.2f}", 100 * row.interval_high),
      figure("{:+.2f}", row.mean_score), figure("{}", median_lead),
      figure("{:.2f}", row.mean_moves));
}

void print_report(const PlayoutOptions& options, const PlayoutReport& report) {
  const std::string weights = report.weights ? " with the weights " + *report.weights : "";
  fmt::print("{}, {} rules (ko {}, suicide {}), {}seed {}{}\n\n", to_string(options.size),
             name(options.rules.set), name(options.rules.ko), name(options.rules.suicide),
             report.policy == PlayoutPolicy::tactical ? "tactical policy" + weights + ", " : "",
             options.seed,
             options.from ? fmt::format(", from move {}", options.from->moves.size()) : "");
  fmt::print(
      "handicap  komi       games Black wins     95% interval  mean score  median lead  mean "
      "moves\n");
  for (const HandicapStatistics& row : report.by_handicap) {
    print_row(std::to_string(row.handicap), figure("{}", row.komi.points()), row, row.median_lead);
  }
  if (report.by_handicap.size() > 1) print_row("all", "", report, std::nan(""));

  fmt::print("\nspeed      {} games/s ({} games in {:.2f} s on {}, {})\n",
             grouped(std::llround(games_per_second(report))), grouped(report.games), report.seconds,
             name(report.backend), counted(report.threads, "thread"));
  fmt::print("verified   {} games against the reference, {} mismatches\n", grouped(report.verified),
             grouped(report.mismatches));
  fmt::print("scores     {} checked against the reference\n", grouped(report.scores_checked));
  fmt::print("capped     {} games ({})\n", grouped(report.capped),
             is_void(options.rules, true) ? "void" : "scored as they stood");
  fmt::print("signature  {} (stream {}{})\n", common::signature_text(report), report.stream,
             weights);
}

void print_ownership(BoardSize size, const std::vector<double>& ownership) {
  fmt::print("\nownership, from +1 (always Black's) to -1 (always White's)\n");
  for (const Point point : PointSet::all(size)) {
    const bool ends_row = point.column() + 1 == size.columns();
    fmt::print("{:>5}{}", figure("{:+.2f}", ownership[size.index(point)]), ends_row ? '\n' : ' ');
  }
}

/// Returns the path of the record, if it could be written.
std::optional<std::string> save_mismatch(const PlayoutOptions& options, const Mismatch& mismatch) {
  print_error(fmt::format("mismatch in game {}; {}", mismatch.game, mismatch.description));
  const auto path = detail::os::write_new_file(
      fmt::format("hoshi-mismatch-seed{}-game{}", options.seed, mismatch.game), ".sgf",
      mismatch.sgf);
  if (!path) {
    print_error(path.error().message + "; the record follows");
    fmt::print(stderr, "{}", mismatch.sgf);
    return std::nullopt;
  }
  print_error(fmt::format("{} reproduces it", *path));
  return *path;
}

Exit run(const Arguments& arguments) {
  const PlayoutOptions options = read_options(arguments);
  const auto [report, tally] = arguments.has("--merge")
                                   ? PlayoutPart{merge_files(options, arguments.operands)}
                                   : with_progress(options, playout_part);
  const auto record =
      report.first_mismatch ? save_mismatch(options, *report.first_mismatch) : std::nullopt;

  // Files come first, as a terminal may be gone by now; but a run's report is worth more than they.
  std::exception_ptr failure;
  try {
    if (const auto path = arguments.get("--svg"); path && report.games > 0)
      write_svg(*path, ownership_svg(options.size, report));
  } catch (const BadResult&) {
    failure = std::current_exception();
  }

  if (arguments.has("--json")) {
    Json json = report_json(options, report);
    if (record) json["mismatch_sgf"] = *record;
    if (arguments.has("--ownership")) json["ownership"] = report.ownership;
    if (arguments.has("--shard")) json.update(Json::parse(tally));
    print_json(json);
  } else {
    print_report(options, report);
    if (arguments.has("--ownership")) print_ownership(options.size, report.ownership);
  }

  if (report.interrupted) {
    flush_output();
    print_error(fmt::format("interrupted; --first-game {} --games {}{} plays the rest",
                            report.next_game, options.first_game + options.games - report.next_game,
                            arguments.has("--shard") ? " --shard 0/1" : ""));
  }
  if (failure) std::rethrow_exception(failure);
  if (report.mismatches > 0) return Exit::finding;
  return report.interrupted ? Exit::interrupted : Exit::success;
}

}  // namespace

Command describe() {
  return {
      .name = "playout",
      .summary = "Play random games, check them against the reference, and report by handicap",
      .options = {{"--games", "N", "How many games to play [10000]"},
                  {"--first-game", "K", "The number of the first game [0]"},
                  {"--policy", "NAME",
                   "How moves are chosen: uniform, or tactical, which looks like Go [uniform; "
                   "with --from or --weights, tactical]"},
                  {"--weights", "FILE", "Your own weights for the tactical policy [built in]"},
                  {"--stream", "N",
                   "The rule that turns seeds into games: 1 or 3 for uniform ones [the fastest for "
                   "the board]"},
                  option::size,
                  option::rules,
                  option::ko,
                  option::suicide,
                  option::komi,
                  option::handicaps,
                  option::placement,
                  option::stones,
                  option::from,
                  option::from_game,
                  option::move,
                  option::charset,
                  {"--sgf-dir", "DIR", "Write each game to a file in this folder"},
                  {"--ownership", "", "Report who owned each point at the end"},
                  {"--svg", "FILE", "Draw that as a heat map"},
                  {"--verify", "WHICH",
                   "What the reference checks: none, sample, scores (the sample and every final "
                   "board) or all [sample]"},
                  option::shard,
                  {"--merge", "",
                   "Add up the FILEs that --shard --json printed; give the same flags"},
                  option::seed,
                  option::threads,
                  option::backend,
                  option::json},
      .run = run,
      .operands = Option{"FILE", "", "With --merge: the reports of the parts"},
      .examples = {"hoshi playout --size 19 --handicap 2-9 --games 2M",
                   "hoshi playout --from game.sgf --move 20 --svg ownership.svg",
                   "hoshi playout --size 9 --games 1G --shard 3/100 --json"}};
}

}  // namespace hoshi::cli::playout_command
