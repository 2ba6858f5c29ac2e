#include <fmt/core.h>

#include <cstdio>

#include "engine/gtp_engine.hpp"
#include "options.hpp"
#include "output.hpp"

namespace hoshi::cli {
namespace {

/// The next line of stdin. Of one that is too long, only enough is kept to show that it is.
std::optional<std::string> read_line() {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() <= detail::max_gtp_message) line += static_cast<char>(byte);
  }
  return line;
}

Exit run(const Arguments& arguments) {
  detail::GtpEngine engine({.size = read_size(arguments),
                            .rules = read(arguments, "--rules", parse_rule_set),
                            .ko = read(arguments, "--ko", parse_ko_rule),
                            .suicide = read(arguments, "--suicide", parse_suicide_rule),
                            .komi = read(arguments, "--komi", parse_komi),
                            .seed = read_seed(arguments)});
  while (!engine.has_quit()) {
    const std::optional<std::string> line = read_line();
    if (!line) break;
    fmt::print("{}", engine.respond(*line));
    flush_output();
  }
  return Exit::success;
}

}  // namespace

Command gtp_command() {
  return {.name = "gtp",
          .summary = "Speak GTP 2 on stdin and stdout, as an engine and a referee",
          .options = {option::size, option::rules, option::ko, option::suicide, option::komi,
                      option::seed},
          .run = run,
          .examples = {"hoshi gtp --rules aga"}};
}

}  // namespace hoshi::cli
