// hoshi gtp: a GTP engine on stdin and stdout.
#include <fmt/format.h>

#include <cstdio>

#include "hoshi/gtp.hpp"
#include "hoshi/selfplay.hpp"
#include "options.hpp"
#include "output.hpp"

namespace hoshi::cli::gtp_command {
namespace {

/// The next line of stdin. Of one that is too long, only enough is kept to show that it is.
std::optional<std::string> read_line() {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() <= GtpOptions::max_line) line += static_cast<char>(byte);
  }
  return line;
}

PlayerOptions read_player(const Arguments& arguments) {
  PlayerOptions player = GtpOptions().player;
  const SelfplayPolicy policy =
      read(arguments, "--policy", parse_selfplay_policy).value_or(SelfplayPolicy::mcts);
  if (policy == SelfplayPolicy::gumbel)
    throw BadResult({"the gumbel policy needs an evaluator: use hoshi.serve_gtp in Python"});
  if (const std::optional<PlayoutPolicy> unsearched = playout_policy(policy)) {
    for (const char* flag : {"--playouts", "--network", "--resign"}) {
      if (!arguments.has(flag)) continue;
      throw BadResult({fmt::format("{} is for the search: drop it, or use --policy mcts", flag)});
    }
    return {.kind = PolicyPlayer{*unsearched}};
  }
  read_search(arguments, std::get<SearchPlayer>(player.kind));
  player.resign_below = read_fraction(arguments, "--resign").value_or(player.resign_below);
  return player;
}

Exit run(const Arguments& arguments) {
  const GtpOptions options{common::read(arguments, "size", parse_size), read_overrides(arguments),
                           read_seed(arguments), read_player(arguments)};
  serve_gtp(options, read_line, [](std::string_view response) {
    fmt::print("{}", response);
    flush_output();
  }).value();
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
                      {"--policy", "NAME",
                       "mcts, or uniform or tactical for moves without a search [mcts]"},
                      {"--playouts", "N",
                       "The most positions that the search evaluates for a move [400]"},
                      option::network,
                      {"--resign", "RATE", "Resign below this win rate; 0 for never [0.1]"},
                      option::seed},
          .run = run,
          .examples = {"hoshi gtp --rules aga --playouts 2k", "hoshi gtp --policy uniform"}};
}

}  // namespace hoshi::cli::gtp_command
