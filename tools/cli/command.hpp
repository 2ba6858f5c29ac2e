// How a command describes itself. Values arrive as text and are read by the library's parsers, so
// every error names the valid values, and only parser.cpp has to compile CLI11.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/options.hpp"

namespace hoshi::cli {

enum class Exit { success = 0, finding = 1, bad_input = 2, interrupted = 130 };

struct Option {
  std::string flag;   ///< Such as "--size".
  std::string value;  ///< What the help calls its value; empty for a switch.
  std::string help;

  /// The same option, as one command describes it.
  Option with_help(const std::string& text) const { return {flag, value, text}; }
};

/// What a command was given. An option may be named by its flag too: "--first-game".
struct Arguments final : common::OptionSource {
  std::map<std::string, std::string> given;  ///< By flag.
  std::vector<std::string> operands;

  bool has(const std::string& name) const override { return given.contains(spelling(name)); }
  std::optional<std::string> text(const std::string& name) const override { return get(name); }
  std::optional<std::string> get(const std::string& name) const {
    return has(name) ? std::optional(given.at(spelling(name))) : std::nullopt;
  }
  std::string spelling(const std::string& name) const override {
    std::string flag = name.starts_with('-') ? name : "--" + name;
    std::ranges::replace(flag, '_', '-');
    return flag;
  }
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// Bad input is reported by throwing BadResult, as reading a failed Result does.
  std::function<Exit(const Arguments&)> run;
  std::optional<Option> operands;     ///< Here `flag` is their name in the help.
  std::vector<std::string> examples;  ///< Whole command lines for the help. A test starts each.
  std::vector<Command> subcommands;
};

/// Parses the command line and runs the command that it names.
Exit dispatch(const std::vector<Command>& commands, int argc, const char* const* argv);

// Each command has a namespace, so that all may have their own run() in a unity build.
// clang-format off
namespace backends_command { Command describe(); }
namespace bench_command { Command describe(); }
namespace check_command { Command describe(); }
namespace conform_command { Command describe(); }
namespace dataset_command { Command describe(); }
namespace export_command { Command describe(); }
namespace gtp_command { Command describe(); }
namespace handicap_command { Command describe(); }
namespace ko_command { Command describe(); }
namespace komi_command { Command describe(); }
namespace match_command { Command describe(); }
namespace perft_command { Command describe(); }
namespace playout_command { Command describe(); }
namespace score_command { Command describe(); }
namespace selfplay_command { Command describe(); }
// clang-format on

}  // namespace hoshi::cli
