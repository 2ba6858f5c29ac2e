// What both ends of a GTP conversation must do with any bytes at all.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.hpp"
#include "gtp/syntax.hpp"
#include "play/gtp.hpp"

namespace hoshi {

/// The responses in `bytes`, when they arrive in pieces of that length.
inline std::vector<detail::gtp::GtpResponse> responses_in(std::string_view bytes,
                                                          std::size_t piece) {
  detail::gtp::GtpResponseReader reader;
  std::vector<detail::gtp::GtpResponse> responses;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    reader.feed(bytes.substr(at, piece));
    while (auto response = reader.next()) responses.push_back(*response);
  }
  return responses;
}

/// The property that an engine's output breaks in its reader; empty if there is none.
inline std::string broken_gtp_client_property(std::string_view bytes) {
  const std::vector<detail::gtp::GtpResponse> responses = responses_in(bytes, bytes.size());
  if (responses_in(bytes, 1) != responses || responses_in(bytes, 7) != responses) {
    return "the responses depend on how the bytes arrive";
  }
  std::string rewritten;
  for (const auto& response : responses)
    rewritten += detail::gtp::write_gtp_response("12", response);
  if (responses_in(rewritten, rewritten.size()) != responses) {
    return "what was written reads differently";
  }
  const std::string wrapped = detail::gtp::write_gtp_response("", {true, std::string(bytes)});
  return responses_in(wrapped + "? next\n\n", 64).size() == 2 ? "" : "a text ends its response";
}

/// The property that one line breaks in an engine; empty if there is none.
inline std::string broken_gtp_command_property(detail::gtp::GtpEngine& engine,
                                               std::string_view line) {
  const std::optional<detail::gtp::GtpCommand> command = detail::gtp::parse_gtp_command(line);
  if (!command) return engine.respond(line).empty() ? "" : "an answer to no command";
  if (command->name == "loadsgf") return {};  // It would open any file of this machine.

  const auto state = [&] {
    return engine.respond("showboard") + engine.respond("gogui-rules_legal_moves");
  };
  const std::string before = state();
  const bool is_play = command->name == "play" && command->arguments.size() == 2;
  const bool is_legal = is_play && engine.respond("is_legal " + command->arguments[0] + ' ' +
                                                  command->arguments[1]) == "= 1\n\n";

  const std::string sent = engine.respond(line);
  const std::vector<detail::gtp::GtpResponse> responses = responses_in(sent, sent.size());
  if (responses.size() != 1 || sent.find("\n\n") != sent.size() - 2) return "not one response";
  if (!sent.substr(1).starts_with(command->id + ' ')) return "the id is not echoed";
  if (!responses[0].success && state() != before) return "a failed command changed the game";
  if (is_play && responses[0].success != is_legal) return "play and is_legal disagree";
  if (is_legal && engine.respond("undo") == "= \n\n") {
    if (state() != before) return "undo does not restore the game";
    if (engine.respond(line) != sent) return "a move that was taken back cannot be played again";
  }
  return {};
}

/// The same for lines of commands. The first byte chooses the rules.
inline std::string broken_gtp_engine_property(std::string_view bytes) {
  if (bytes.empty()) return {};
  const auto choice = static_cast<unsigned char>(bytes.front());
  GtpOptions options{.size = *BoardSize::square(3),
                     .overrides = {.set = static_cast<RuleSet>(choice % 8)},
                     .player = {PolicyPlayer()}};
  if (choice >= 128) options.player.kind = SearchPlayer{.search = {.simulations = 2}};
  detail::gtp::GtpEngine engine = detail::play::make_engine(options);
  // Finding dead stones takes thousands of playouts, which would leave little time to read.
  int long_commands = choice >= 240 ? 1 : 0;
  for (const std::string_view line : detail::split(bytes.substr(1), '\n')) {
    const std::string name =
        detail::gtp::parse_gtp_command(line).value_or(detail::gtp::GtpCommand()).name;
    const bool is_long = name.find("final_") != std::string::npos ||
                         (choice >= 128 && name.find("genmove") != std::string::npos);
    if (is_long && long_commands-- <= 0) continue;
    std::string broken = broken_gtp_command_property(engine, line);
    if (!broken.empty()) return broken;
  }
  return {};
}

}  // namespace hoshi
