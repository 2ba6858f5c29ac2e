// Parses the command line with CLI11, and runs the command that it names.
#include <fmt/format.h>
#include <tbb/global_control.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <span>

#include "command.hpp"
#include "core/text.hpp"
#include "hoshi/version.hpp"

namespace hoshi::cli {
namespace {

using Words = std::span<const char* const>;

/// The command's own examples, or else the first of each subcommand.
std::vector<std::string> examples_of(const Command& command) {
  std::vector<std::string> examples = command.examples;
  if (!examples.empty()) return examples;
  for (const Command& subcommand : command.subcommands) {
    const std::vector<std::string> theirs = examples_of(subcommand);
    if (!theirs.empty()) examples.push_back(theirs.front());
  }
  return examples;
}

void declare(CLI::App& app, const Command& command) {
  for (const Option& option : command.options) {
    CLI::Option* const declared = option.value.empty()
                                      ? app.add_flag(option.flag)->disable_flag_override()
                                      : app.add_option(option.flag)->type_name(option.value);
    declared->description(option.help)->take_last();
  }
  if (command.operands) {
    app.add_option(command.operands->flag)
        ->description(command.operands->help)
        ->expected(0, -1)
        ->allow_extra_args();
  }
  for (const Command& subcommand : command.subcommands) {
    declare(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand);
  }
  std::string footer = "Examples:";
  for (const std::string& example : examples_of(command)) footer += "\n  " + example;
  app.footer(footer);
  app.require_subcommand(0, 1);
  app.allow_extras();  // refuse_extras() words the error.
}

Arguments collect(const CLI::App& app, const Command& command, Words literals) {
  Arguments arguments;
  for (const Option& option : command.options) {
    const auto& values = app.get_option(option.flag)->results();
    if (!values.empty()) arguments.given[option.flag] = values.back();
  }
  if (command.operands) {
    arguments.operands = app.get_option(command.operands->flag)->results();
    arguments.operands.insert(arguments.operands.end(), literals.begin(), literals.end());
  } else if (!literals.empty()) {
    throw BadResult({fmt::format("{} was not expected: {} takes nothing after --",
                                 detail::quote(literals.front()), command.name)});
  }
  return arguments;
}

std::vector<std::string_view> subcommand_names(const Command& command) {
  std::vector<std::string_view> names;
  names.reserve(command.subcommands.size());
  for (const Command& subcommand : command.subcommands) names.emplace_back(subcommand.name);
  return names;
}

/// Returns the words that name a command, such as "hoshi dataset check".
std::string path_of(const CLI::App& app) {
  return app.get_parent() ? path_of(*app.get_parent()) + ' ' + app.get_name() : app.get_name();
}

const CLI::App& innermost(const CLI::App& app) {
  const auto chosen = app.get_subcommands();
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): no app is a temporary.
  return chosen.empty() ? app : innermost(*chosen.front());
}

/// CLI11 says "--games: 1 required N missing" and "json was given a disallowed flag override".
std::string reworded(const std::string& error) {
  if (error.ends_with(" missing")) return error.substr(0, error.find(':')) + " needs a value";
  if (error.ends_with(" override"))
    return "--" + error.substr(0, error.find(' ')) + " takes no value";
  return error;
}

/// CLI11 takes any word for a value, so that `--svg --json` would write a file named "--json".
void refuse_flags_as_values(const Command& command, Words words) {
  for (std::size_t index = 1; index < words.size(); ++index) {
    const auto option = std::ranges::find(command.options, words[index - 1], &Option::flag);
    const std::string_view value = words[index];
    if (option == command.options.end() || option->value.empty() || !value.starts_with("--"))
      continue;
    throw BadResult(
        {fmt::format("{0} needs a value, and {1} is a flag: if it is the value, write {0}=VALUE",
                     option->flag, detail::quote(value))});
  }
}

/// Throws for the first word that `command` does not take, with what may have been meant.
void refuse_extras(const CLI::App& app, const Command& command) {
  const std::vector<std::string> extras = app.remaining();
  if (extras.empty()) return;
  const bool is_flag = extras.front().starts_with('-');
  const std::string word = extras.front().substr(0, extras.front().find('='));
  if (!is_flag && !command.subcommands.empty()) {
    const std::vector<std::string_view> names = subcommand_names(command);
    throw BadResult({fmt::format("unknown command {}{}: use {}", detail::quote(word),
                                 detail::suggestion(word, names), detail::alternatives(names))});
  }
  std::vector<std::string_view> flags{"--help"};
  if (app.get_version_ptr() != nullptr) flags.emplace_back("--version");
  for (const Option& option : command.options) flags.emplace_back(option.flag);
  throw BadResult(
      {fmt::format("{} {}{}: see '{} --help'", is_flag ? "unknown flag" : "unexpected word",
                   detail::quote(word), detail::suggestion(word, flags), path_of(app))});
}

/// The library names a setting as `first_game`. A user of this command knows it as --first-game.
std::string with_flags(std::string message, const Command& command) {
  for (const Option& option : command.options) {
    std::string setting = '`' + option.flag.substr(2) + '`';
    std::ranges::replace(setting, '-', '_');
    for (auto at = message.find(setting); at != std::string::npos; at = message.find(setting, at)) {
      message.replace(at, setting.size(), option.flag);
    }
  }
  return message;
}

Exit run_command(const Command& command, const Arguments& arguments) {
  // The library keeps within the process's limit on threads, which is the number of cores unless
  // the program raises it.
  if (const int threads = read_threads(arguments); threads > 0) {
    static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  }
  try {
    return command.run(arguments);
  } catch (const BadResult& error) {
    throw BadResult({with_flags(error.what(), command), error.kind()});
  }
}

Exit run(const CLI::App& app, const Command& command, Words flags, Words literals) {
  refuse_flags_as_values(command, flags);
  refuse_extras(app, command);
  if (command.run) return run_command(command, collect(app, command, literals));
  for (const Command& subcommand : command.subcommands) {
    if (app.got_subcommand(subcommand.name)) {
      return run(*app.get_subcommand(subcommand.name), subcommand, flags, literals);
    }
  }
  throw BadResult({fmt::format("name a command: {} (see '{} --help')",
                               detail::alternatives(subcommand_names(command)), path_of(app))});
}

}  // namespace

Exit dispatch(const std::vector<Command>& commands, int argc, const char* const* argv) {
  const Command program{.name = "hoshi",
                        .summary = "An exact Go rules engine on SIMD kernels.",
                        .subcommands = commands};
  CLI::App app(program.summary, program.name);
  app.set_version_flag("--version", fmt::format("hoshi {}", version()));
  declare(app, program);

  // The words after "--" are operands as they stand. CLI11 would hand them to the parent command.
  const Words words(argv, argc);
  const auto dashes = std::find(words.begin(), words.end(), std::string_view("--"));
  const Words literals(dashes == words.end() ? dashes : dashes + 1, words.end());
  try {
    app.parse(static_cast<int>(dashes - words.begin()), argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::success;
  } catch (const CLI::ParseError& error) {
    throw BadResult(
        {fmt::format("{}: see '{} --help'", reworded(error.what()), path_of(innermost(app)))});
  }
  return run(app, program, Words(words.begin(), dashes), literals);
}

}  // namespace hoshi::cli
