// hoshi gtp: a GTP engine on stdin and stdout.
#include <fmt/format.h>

#include <array>
#include <cstdio>

#include "core/text.hpp"
#include "gtp/engine.hpp"
#include "options.hpp"
#include "output.hpp"

namespace hoshi::cli::gtp_command {
namespace {

/// The next line of stdin. Of one that is too long, only enough is kept to show that it is.
std::optional<std::string> read_line() {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() <= detail::gtp::max_gtp_message) line += static_cast<char>(byte);
  }
  return line;
}

Result<double> parse_win_rate(std::string_view text) {
  const std::optional<double> rate = detail::parse_number<double>(text);
  if (rate && *rate >= 0 && *rate <= 1) return *rate;
  return Error{fmt::format("invalid win rate {}: use 0 to 1, such as 0.1", detail::quote(text))};
}

detail::gtp::PlayerOptions read_player(const Arguments& arguments) {
  detail::gtp::PlayerOptions player;
  constexpr std::array<std::string_view, 2> policies{"random", "mcts"};
  const std::string policy = arguments.get("--policy").value_or("mcts");
  player.searches = policies[*detail::find_name("policy", policies, policy)] == "mcts";
  for (const char* flag : {"--playouts", "--playout-policy", "--resign"}) {
    if (player.searches || !arguments.has(flag)) continue;
    throw BadResult({fmt::format("{} is for the search: drop it, or use --policy mcts", flag)});
  }
  player.playouts =
      static_cast<int>(read_number(arguments, "--playouts", 1, SearchOptions::max_playouts)
                           .value_or(player.playouts));
  player.playout_policy =
      read(arguments, "--playout-policy", parse_playout_policy).value_or(player.playout_policy);
  player.resign_below = read(arguments, "--resign", parse_win_rate).value_or(player.resign_below);
  return player;
}

Exit run(const Arguments& arguments) {
  detail::gtp::GtpEngine engine({.size = common::read(arguments, "size", parse_size),
                                 .overrides = read_overrides(arguments),
                                 .seed = read_seed(arguments),
                                 .player = read_player(arguments)});
  while (!engine.has_quit()) {
    const std::optional<std::string> line = read_line();
    if (!line) break;
    fmt::print("{}", engine.respond(*line));
    flush_output();
  }
  return Exit::success;
}

}  // namespace

Command describe() {
  return {.name = "gtp",
          .summary = "Speak GTP 2 on stdin and stdout, as an engine and a referee",
          .options = {option::size,
                      option::rules,
                      option::ko,
                      option::suicide,
                      option::komi,
                      {"--policy", "NAME", "mcts, or random for uniformly random moves [mcts]"},
                      {"--playouts", "N", "The most that the search runs for a move [10000]"},
                      {"--playout-policy", "NAME", "tactical or uniform [tactical]"},
                      {"--resign", "RATE", "Resign below this win rate; 0 for never [0.1]"},
                      option::seed},
          .run = run,
          .examples = {"hoshi gtp --rules aga --playouts 50k", "hoshi gtp --policy random"}};
}

}  // namespace hoshi::cli::gtp_command
