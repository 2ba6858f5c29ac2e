#include "common/komi.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace hoshi::common {

EvenKomiOptions read_komi_options(const OptionSource& source, std::vector<std::string> engine) {
  EvenKomiOptions options{.seed = read_seed(source), .threads = read_threads(source)};
  read_game_setup(source, options);
  for (const char* const name : {"playouts", "network"}) {
    if (engine.empty() || !source.has(name)) continue;
    throw BadResult({fmt::format("{} is for hoshi's own search: leave it or {} out",
                                 source.spelling(name), source.spelling("engine"))});
  }
  read_search(source, std::get<SearchPlayer>(options.player.kind));
  const auto timeout = read_seconds(source, "timeout").value_or(ProgramPlayer().timeout);
  if (!engine.empty()) options.player.kind = ProgramPlayer{std::move(engine), timeout};
  options.games = read_number(source, "games", 1, options.games).value_or(options.games);
  if (source.has("games") || source.has("seconds")) options.time = read_seconds(source, "seconds");
  return options;
}

nlohmann::ordered_json report_fields(const EvenKomiReport& report) {
  auto rows = nlohmann::ordered_json::array();
  for (const auto& [handicap, komi, interval, games] : report.by_handicap)
    rows.push_back(
        {{"handicap", handicap}, {"komi", komi}, {"interval", interval}, {"games", games}});
  return {{"by_handicap", rows}};
}

}  // namespace hoshi::common
