// hoshi conform, and hoshi ko test, which is its check of ko alone.
#include "common/conform.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "conform/engine_under_test.hpp"
#include "conform/report.hpp"
#include "core/text.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "os/files.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::conform_command {
namespace {

namespace conform = detail::conform;

conform::Report test_with_progress(const std::vector<std::string>& command,
                                   conform::Options options) {
  constexpr int steps = 100;
  ProgressBar bar(steps);
  options.on_progress = [&](double share) { bar.show(static_cast<std::uint64_t>(share * steps)); };
  options.cancelled = was_interrupted;
  catch_interrupts();
  detail::gtp::GtpClient client(command, was_interrupted);
  return *test_engine(client, options);
}

/// Writes a fault as SGF and as GTP, and adds the paths to its JSON.
void save(const conform::Fault& fault, const conform::Report& report, const std::string& folder,
          Json& json) {
  using detail::os::write_new_file;
  const std::string stem = fmt::format("{}/{}", folder, fault.kind);
  if (needs_setup_file(fault)) {
    const std::string setup =
        *write_new_file(stem, ".setup.sgf", conform::setup_sgf(fault.example.line));
    json["gtp"] = fault_transcript(fault, report, setup);
  }
  const std::string transcript = *write_new_file(stem, ".gtp", json["gtp"].get<std::string>());
  const std::string record = *write_new_file(stem, ".sgf", fault_sgf(fault, report));
  json.update({{"sgf_file", record}, {"gtp_file", transcript}});
}

void print_report(const conform::Report& report, const Json& faults) {
  fmt::print("{}", summary_text(report));
  for (std::size_t i = 0; i < faults.size(); ++i) {
    fmt::print("\n{}", fault_text(report.faults[i], report));
    if (!faults[i].contains("sgf_file")) continue;
    fmt::print("  Saved as {} and {}\n", detail::printable(faults[i].value("sgf_file", "")),
               detail::printable(faults[i].value("gtp_file", "")));
  }
  fmt::print("\n{}", report.is_interrupted ? "Interrupted. " : "");
  if (faults.empty()) return fmt::print("No fault found.\n");
  fmt::print("{} kind{} of fault found.{}\n", faults.size(), faults.size() == 1 ? "" : "s",
             faults[0].contains("sgf_file") ? "" : " --out DIR saves each as SGF and as GTP.");
}

Exit run(const Arguments& arguments, std::string_view command, const conform::Options& options) {
  if (arguments.operands.empty()) {
    throw BadResult(
        {fmt::format("name the engine after --, as in: hoshi {} -- gnugo --mode gtp", command)});
  }
  const std::optional<std::string> folder = arguments.get("--out");
  const std::optional<std::string> junit = arguments.get("--junit");
  if (folder) check_output_folder(*folder);
  if (junit) check_output_file(*junit, conform::is_junit_report);

  const conform::Report report = test_with_progress(arguments.operands, options);
  Json json = common::conform_json(report);
  const auto print = [&] {
    arguments.has("--json") ? print_json(json) : print_report(report, json["faults"]);
  };
  try {
    if (junit)
      detail::os::write_file(*junit, to_junit(report, command), conform::is_junit_report).value();
    for (std::size_t i = 0; folder && i < report.faults.size(); ++i)
      save(report.faults[i], report, *folder, json["faults"][i]);
  } catch (const BadResult&) {
    print();  // A full disk must not cost the findings.
    throw;
  }
  print();
  if (report.is_interrupted) return Exit::interrupted;
  return report.faults.empty() ? Exit::success : Exit::finding;
}

/// What the two commands share.
Command with_common_options(Command command) {
  command.options.insert(
      command.options.end(),
      {option::rules,
       option::ko,
       option::suicide,
       {"--no-basic-ko", "", "A ko may be retaken at once where --ko allows it"},
       {"--repetition-ends-game", "", "A move that --ko forbids is played, and ends the game"},
       {"--seconds", "S", "How long to search; shrinking takes up to half as long again [10]"},
       {"--games", "N", "Search for N random games instead, the same ones in every run"},
       {"--timeout", "S", "For one answer; three times that to start, think and count [5]"},
       option::size.with_help("Only this board [2, 3, 4, 5, 7, 9, 13 and 19]"),
       {"--probe", "COMMAND", "is_legal, play or genmove [the first that it enforces]"},
       {"--out", "DIR", "Save each fault there as SGF and as GTP; no file is replaced"},
       {"--junit", "FILE", "Write a JUnit XML report"},
       option::seed,
       option::json});
  command.operands =
      Option{"ENGINE", "", "After --, the program and its arguments; no shell is used"};
  return command;
}

}  // namespace

Command describe() {
  return with_common_options(
      {.name = "conform",
       .summary = "Find which rules a GTP program follows, and where it breaks them",
       .options = {{"--check", "NAMES", "Some of ko,captures,undo,scoring,handicap [all]"},
                   option::placement.with_help(
                       "Of fixed handicaps: gtp, chinese or japanese [inferred]")},
       .run =
           [](const Arguments& arguments) {
             return run(arguments, "conform", common::read_conform_options(arguments));
           },
       .examples = {"hoshi conform --rules aga --junit rules.xml -- hoshi gtp --rules aga"}});
}

Command describe_ko_test() {
  const auto run_ko = [](const Arguments& arguments) {
    conform::Options options = common::read_conform_options(arguments);
    options.checks = {conform::Check::ko};
    return run(arguments, "ko test", options);
  };
  return with_common_options(
      {.name = "test",
       .summary = "Find the ko and suicide rules of a GTP program, and where it breaks them",
       .run = run_ko,
       .examples = {"hoshi ko test --seconds 30 --out faults -- hoshi gtp --ko situational"}});
}

}  // namespace hoshi::cli::conform_command
