// hoshi conform: tests the rules of a GTP program or a plug-in.
#include "common/conform.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <tuple>

#include "core/text.hpp"
#include "harness/harness.hpp"
#include "options.hpp"
#include "os/files.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::conform_command {
namespace {

/// Writes a fault as SGF and as GTP, and adds the paths to its JSON.
void save(const ConformFault& fault, const std::string& folder, Json& json) {
  using detail::os::write_new_file;
  const std::string stem = fmt::format("{}/{}", folder, fault.kind);
  std::string commands = fault.gtp;
  if (!fault.setup_sgf.empty()) {
    constexpr std::string_view placeholder = "setup.sgf";
    commands.replace(commands.find(placeholder), placeholder.size(),
                     detail::printable(*write_new_file(stem, ".setup.sgf", fault.setup_sgf)));
  }
  const std::string transcript = *write_new_file(stem, ".gtp", commands);
  const std::string record = *write_new_file(stem, ".sgf", fault.sgf);
  json.update({{"gtp", commands}, {"sgf_file", record}, {"gtp_file", transcript}});
}

void print_report(const ConformReport& report, const Json& faults) {
  fmt::print("{}", report.summary);
  for (std::size_t i = 0; i < faults.size(); ++i) {
    fmt::print("\n{}", report.faults[i].text);
    if (!faults[i].contains("sgf_file")) continue;
    fmt::print("  Saved as {} and {}\n", detail::printable(faults[i].value("sgf_file", "")),
               detail::printable(faults[i].value("gtp_file", "")));
  }
  fmt::print("\n{}", report.interrupted ? "Interrupted. " : "");
  if (faults.empty()) return fmt::print("No fault found.\n");
  fmt::print("{} kind{} of fault found.{}\n", faults.size(), faults.size() == 1 ? "" : "s",
             faults[0].contains("sgf_file") ? "" : " --out DIR saves each as SGF and as GTP.");
}

ConformReport test_engine(const Arguments& arguments) {
  ConformOptions options = common::read_conform_options(arguments);
  const std::optional<std::string> kernel = arguments.get("--kernel");
  if (kernel && !arguments.operands.empty())
    throw BadResult({"name one thing to test: leave out --kernel or the engine"});
  if (!kernel && arguments.operands.empty()) {
    throw BadResult({"name the engine after --, as in: hoshi conform -- gnugo --mode gtp"});
  }
  if (const auto folder = arguments.get("--out")) check_output_folder(*folder);
  ProgressBar bar;
  options.on_progress = bar.callback();
  if (!kernel) return *conform(arguments.operands, options);

  const bench::PluginEngine plugin = *bench::plugin_engine(*kernel, options.timeout);
  options.ko = options.ko.value_or(plugin.ko);
  options.suicide = options.suicide.value_or(plugin.suicide);
  options.probe = options.probe.value_or(plugin.probe);
  return *conform(plugin.engine, options);
}

/// An earlier report must not outlive a run that fails or is killed.
ConformReport test_with_junit(const Arguments& arguments, const std::string& path) {
  check_output_file(path, is_junit_report);
  const auto write = [&](const Error& error) {
    return detail::os::write_file(path, to_junit(error), is_junit_report);
  };
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored))
    write({"The run has not finished."}).value();
  try {
    return test_engine(arguments);
  } catch (const std::exception& failure) {
    std::ignore = write({failure.what()});  // The first error is the one to tell.
    throw;
  }
}

Exit run(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.get("--out");
  const std::optional<std::string> junit = arguments.get("--junit");
  const ConformReport report = junit ? test_with_junit(arguments, *junit) : test_engine(arguments);
  Json json = common::conform_json(report);
  const auto print = [&] {
    arguments.has("--json") ? print_json(json) : print_report(report, json["faults"]);
  };
  try {
    if (junit) detail::os::write_file(*junit, to_junit(report), is_junit_report).value();
    for (std::size_t i = 0; folder && i < report.faults.size(); ++i)
      save(report.faults[i], *folder, json["faults"][i]);
  } catch (const BadResult&) {
    print();  // A full disk must not cost the findings.
    throw;
  }
  print();
  if (report.interrupted) return Exit::interrupted;
  return report.faults.empty() ? Exit::success : Exit::finding;
}

}  // namespace

Command describe() {
  return {
      .name = "conform",
      .summary = "Find which rules a GTP program or a plug-in follows, and where it breaks them",
      .options =
          {{"--kernel", "FILE", "Test this plug-in of 'hoshi bench' in place of an ENGINE"},
           {"--check", "NAMES", "Some of ko,captures,undo,scoring,handicap [all]"},
           option::placement.with_help("Of fixed handicaps: gtp, chinese or japanese [inferred]"),
           option::rules,
           option::ko,
           option::suicide,
           {"--no-basic-ko", "", "A ko may be retaken at once where --ko allows it"},
           {"--repetition-ends-game", "", "A move that --ko forbids is played, and ends the game"},
           {"--seconds", "S", "How long to search; shrinking takes up to half as long again [10]"},
           {"--games", "N", "Search for N random games instead, the same ones in every run"},
           {"--timeout", "S", "For one answer; three times that to start, think and count [5]"},
           option::size.with_help("Only this board [2, 3, 4, 5, 7, 9, 13 and 19]"),
           {"--probe", "COMMAND", "Only is_legal, play or genmove [those that enforce a rule]"},
           {"--out", "DIR", "Save each fault there as SGF and as GTP; no file is replaced"},
           {"--junit", "FILE", "Write a JUnit XML report"},
           option::seed,
           option::json},
      .run = run,
      .operands = Option{"ENGINE", "", "After --, the program and its arguments; no shell is used"},
      .examples = {
          "hoshi conform --rules aga --junit rules.xml -- hoshi gtp --rules aga",
          "hoshi conform --check ko --seconds 30 --out faults -- hoshi gtp --ko situational"}};
}

}  // namespace hoshi::cli::conform_command
