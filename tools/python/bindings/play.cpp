// Bindings of the calls that take players: arena(), komi() and serve_gtp().
#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <nlohmann/json.hpp>

#include "common/komi.hpp"
#include "evaluator.hpp"
#include "hoshi/gtp.hpp"
#include "hoshi/match.hpp"
#include "interruptible.hpp"
#include "network.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

std::vector<std::string> read_command(nb::handle words) {
  std::vector<std::string> command;
  for (const nb::handle word : words) command.push_back(read_path(word));
  return command;
}

PlayerOptions read_player(nb::handle name, nb::handle player, const Keywords& keywords) {
  PlayerOptions options{.name = read_text(name, "a player's name")};
  if (PyCallable_Check(player.ptr()) != 0 ||
      (names_network(player) && !nb::isinstance<nb::str>(player))) {
    GumbelOptions search = read_gumbel_options(keywords);
    search.noise = 0;
    options.kind = SearchPlayer{to_evaluator(player, search.layout), search,
                                read_size(keywords).points() / 10 + 1};
  } else if (!nb::isinstance<nb::str>(player)) {
    options.kind = ProgramPlayer{read_command(player), *read_seconds(keywords, "timeout"),
                                 *read_int(keywords, "processes", 1)};
  } else if (const auto policy = parse_playout_policy(read_text(player, "a player"))) {
    options.kind = PolicyPlayer{*policy};
  } else {
    read_search(keywords, options.kind.emplace<SearchPlayer>());
  }
  return options;
}

/// Returns the records of the games, in their order.
nb::tuple play_arena(const nb::dict& players, const nb::kwargs& given) {
  const Keywords keywords(given);
  MatchOptions options{.games = *read_number(keywords, "games", 1, MatchOptions::max_games),
                       .random_moves = *read_int(keywords, "random_moves"),
                       .seed = read_seed(keywords),
                       .threads = read_threads(keywords)};
  read_game_setup(keywords, options);
  for (const auto [name, player] : players)
    options.players.push_back(read_player(name, player, keywords));
  std::map<std::uint64_t, Record> records;
  options.on_game = [&](const MatchGame& game, const Record& record) {
    records[game.number] = record;
  };
  const bool has_evaluator = std::ranges::any_of(options.players, [](const PlayerOptions& player) {
    const auto* const search = std::get_if<SearchPlayer>(&player.kind);
    return search != nullptr && search->evaluator.function();
  });
  run_games_interruptibly(has_evaluator, [&](const ProgressCallback& on_progress) {
    options.on_progress = on_progress;
    if (const auto failure = match(options)->failure) throw BadResult(*failure);
  });
  return to_tuple(records, [](const auto& game) { return to_python(game.second); });
}

/// A game is its two players, its result, and a number that only its repeats share.
nb::tuple rate_games(const std::vector<std::tuple<int, int, std::string, std::uint64_t>>& games,
                     int players, int anchor) {
  std::vector<MatchGame> rated;
  rated.reserve(games.size());
  for (const auto& [black, white, result, fingerprint] : games)
    rated.push_back(
        {.players = {black, white}, .outcome = outcome_of(result), .fingerprint = fingerprint});
  return to_tuple(*rate(rated, players, anchor), [](const Rating& rating) {
    const auto [low, high] = rating.elo_interval;
    return nb::make_tuple(rating.elo, nb::make_tuple(low, high),
                          rating.wins.black + rating.wins.white, rating.losses, rating.draws);
  });
}

Fields find_even_komi(const nb::list& engine, const nb::kwargs& given) {
  const auto options = common::read_komi_options(Keywords(given), read_command(engine));
  return to_fields(common::report_fields(interruptibly(options, even_komi)));
}

/// `read` returns the next line without its end, or None.
void serve_network(nb::handle network, nb::handle read, nb::handle write, const nb::kwargs& given) {
  const Keywords keywords(given);
  const GumbelOptions search = read_gumbel_options(keywords);
  const GtpOptions options{
      .size = read_size(keywords),
      .overrides = read_overrides(keywords),
      .seed = search.seed,
      .player = {.kind = SearchPlayer{to_evaluator(network, search.layout), search},
                 .resign_below = read_fraction(keywords, "resign").value_or(0)}};
  const auto read_line = [&]() -> std::optional<std::string> {
    const GilAcquire gil;
    const nb::object line = call_python(read, nb::make_tuple());
    if (line.is_none()) return std::nullopt;
    const nb::bytes bytes(line);
    return std::string(bytes.c_str(), bytes.size());
  };
  const auto write_response = [&](std::string_view response) {
    const GilAcquire gil;
    call_python(write, nb::make_tuple(to_str(response)));
  };
  without_gil([&] { serve_gtp(options, read_line, write_response).value(); });
}

}  // namespace

void bind_play(nb::module_& module) {
  module.def("arena", play_arena);
  module.def("rate", rate_games);
  module.def("komi", find_even_komi);
  module.def("serve_gtp", serve_network);
}

}  // namespace hoshi::python
