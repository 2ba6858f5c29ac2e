// hoshi komi
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "common/komi.hpp"

#include "core/text.hpp"
#include "options.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::komi_command {
namespace {

Json report_json(const EvenKomiOptions& options, const EvenKomiReport& report) {
  Json json{{"size", to_string(options.size)}, {"rules", name(options.rules.set)}};
  json.update(common::report_fields(report));
  json["interrupted"] = report.interrupted;
  return json;
}

void print_report(const Arguments& arguments, const EvenKomiOptions& options,
                  const EvenKomiReport& report) {
  const Rules& rules = options.rules;
  const auto* const search = std::get_if<SearchPlayer>(&options.player.kind);
  fmt::print("{}{}, {} rules, self-play of {}\n\n", report.interrupted ? "Interrupted. " : "",
             to_string(options.size), name(rules.set),
             search != nullptr
                 ? fmt::format("hoshi's search with {} playouts a move", search->search.simulations)
                 : detail::printable(*arguments.get("--engine")));
  fmt::print("handicap  even komi    95% interval  compensation  games\n");
  for (const auto& [handicap, komi, interval, games] : report.by_handicap) {
    fmt::print("{:>8}{:>11}{:>16}{:>14}{:>7}\n", handicap,
               games == 0 ? "-" : fmt::format("{}", komi),
               games == 0 ? "-" : fmt::format("{} to {}", interval[0], interval[1]),
               compensation_points(rules.compensation, handicap), grouped(games));
  }
}

Exit run(const Arguments& arguments) {
  const std::optional<std::string> engine = arguments.get("--engine");
  const EvenKomiOptions options = common::read_komi_options(
      arguments, engine ? *split_command(*engine) : std::vector<std::string>());
  const EvenKomiReport report = with_progress(options, even_komi);
  arguments.has("--json") ? print_json(report_json(options, report))
                          : print_report(arguments, options, report);
  if (report.interrupted) return Exit::interrupted;
  constexpr std::uint64_t too_few = 10;
  if (std::ranges::min(report.by_handicap, {}, &EvenKomi::games).games < too_few) {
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
                  {"--playouts", "N", "For each move of hoshi's search [8]"},
                  option::network,
                  {"--engine", "CMD", "A GTP program to play both sides instead; no shell is used"},
                  {"--timeout", "S", "The longest that it may take for one answer [60]"},
                  option::seed,
                  option::threads.with_help("Games played at once [every core]"),
                  option::json},
      .run = run,
      .examples = {"hoshi komi --size 9 --handicap 2-4 --seconds 30"}};
}

}  // namespace hoshi::cli::komi_command
