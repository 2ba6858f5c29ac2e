// hoshi ko test
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "interrupt.hpp"
#include "ko/engine_test/engine_test.hpp"
#include "ko/engine_test/report.hpp"
#include "options.hpp"
#include "os/files.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::ko_test_command {
namespace {

using detail::ko::EngineFault;
using detail::ko::EngineTestReport;

detail::ko::EngineTestOptions read_options(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    throw BadResult({"name the engine after --, as in: hoshi ko test -- gnugo --mode gtp"});
  }
  detail::ko::EngineTestOptions options{.command = arguments.operands};
  const Rules rules = read_rules(arguments);
  if (arguments.has("--rules") || arguments.has("--ko")) options.ko = rules.ko;
  if (arguments.has("--rules") || arguments.has("--suicide")) options.suicide = rules.suicide;
  options.probe = read(arguments, "--probe", detail::ko::parse_probe);
  options.size = read(arguments, "--size", parse_size);
  options.games = read_number(arguments, "--games", 1);
  if (options.games || arguments.has("--seconds")) {
    options.time = read_seconds(arguments, "--seconds");
  }
  options.timeout = read_seconds(arguments, "--timeout").value_or(options.timeout);
  options.seed = read_seed(arguments);
  return options;
}

EngineTestReport test_with_progress(detail::ko::EngineTestOptions options) {
  constexpr int steps = 100;
  ProgressBar bar(steps);
  options.on_progress = [&](double share) { bar.show(static_cast<std::uint64_t>(share * steps)); };
  options.cancelled = was_interrupted;
  catch_interrupts();
  return *detail::ko::test_engine(options);
}

/// A fault's texts, and where they were saved.
struct FaultFiles {
  std::string sgf;
  std::string transcript;
  std::string sgf_file;
  std::string transcript_file;
};

/// Throws BadResult.
void save(const EngineFault& fault, const EngineTestReport& report, const std::string& folder,
          FaultFiles& saved) {
  const std::string stem = fmt::format("{}/{}", folder, fault.kind);
  if (needs_setup_file(fault)) {
    const std::string setup =
        *detail::os::write_new_file(stem, ".setup.sgf", detail::ko::setup_sgf(fault.example.line));
    saved.transcript = fault_transcript(fault, report, setup);
  }
  saved.transcript_file = *detail::os::write_new_file(stem, ".gtp", saved.transcript);
  saved.sgf_file = *detail::os::write_new_file(stem, ".sgf", saved.sgf);
}

Json fault_json(const EngineFault& fault, const EngineTestReport& report, const FaultFiles& saved) {
  Json json{{"kind", fault.kind},
            {"message", explain(fault, report)},
            {"games", fault.games},
            {"moves", fault.example.line.moves.size()},
            {"reproduced", fault.is_reproduced ? Json(*fault.is_reproduced) : Json()},
            {"sgf", saved.sgf},
            {"gtp", saved.transcript}};
  if (needs_setup_file(fault)) json["setup_sgf"] = detail::ko::setup_sgf(fault.example.line);
  if (!saved.sgf_file.empty()) {
    json["sgf_file"] = saved.sgf_file;
    json["gtp_file"] = saved.transcript_file;
  }
  return json;
}

Json report_json(const EngineTestReport& report, const std::vector<FaultFiles>& files) {
  Json json{{"engine", report.engine},
            {"ko", report.rules ? Json(name(report.rules->ko)) : Json()},
            {"suicide", report.rules ? Json(name(report.rules->suicide)) : Json()},
            {"also_fits", Json::array()},
            {"probe", report.probe ? Json(name(*report.probe)) : Json()},
            {"probes", report.probes},
            {"games", report.games},
            {"sizes", Json::array()},
            {"longest_cycle", report.longest_cycle},
            {"longest_cycle_refused", report.longest_cycle_refused},
            {"interrupted", was_interrupted()},
            {"notes", report.notes},
            {"faults", Json::array()}};
  for (const detail::ko::MoveRules rules : report.also_fits) {
    json["also_fits"].push_back({{"ko", name(rules.ko)}, {"suicide", name(rules.suicide)}});
  }
  for (const BoardSize size : report.sizes) json["sizes"].push_back(to_string(size));
  for (std::size_t i = 0; i < files.size(); ++i) {
    json["faults"].push_back(fault_json(report.faults[i], report, files[i]));
  }
  return json;
}

void print_report(const EngineTestReport& report, const std::vector<FaultFiles>& files) {
  fmt::print("{}", summary_text(report));
  for (std::size_t i = 0; i < files.size(); ++i) {
    fmt::print("\n{}", fault_text(report.faults[i], report));
    if (files[i].sgf_file.empty()) continue;
    fmt::print("  Saved as {} and {}\n", detail::printable(files[i].sgf_file),
               detail::printable(files[i].transcript_file));
  }
  fmt::print("\n{}", was_interrupted() ? "Interrupted. " : "");
  if (files.empty()) return fmt::print("No fault found.\n");
  fmt::print("{} kind{} of fault found.{}\n", files.size(), files.size() == 1 ? "" : "s",
             files[0].sgf_file.empty() ? " --out DIR saves each as SGF and as GTP." : "");
}

Exit run(const Arguments& arguments) {
  const detail::ko::EngineTestOptions options = read_options(arguments);
  const std::optional<std::string> folder = arguments.get("--out");
  const std::optional<std::string> junit = arguments.get("--junit");
  // Both fail now rather than after the test, and no earlier report is left to pass for this one.
  if (folder) detail::os::make_folder(*folder).value();
  if (junit) detail::os::write_file(*junit, "", detail::ko::is_junit_report).value();

  const EngineTestReport report = test_with_progress(options);
  std::vector<FaultFiles> files;
  files.reserve(report.faults.size());
  for (const EngineFault& fault : report.faults) {
    files.push_back({fault_sgf(fault, report), fault_transcript(fault, report)});
  }
  const auto print = [&] {
    arguments.has("--json") ? print_json(report_json(report, files)) : print_report(report, files);
  };
  try {
    for (std::size_t i = 0; folder && i < files.size(); ++i) {
      save(report.faults[i], report, *folder, files[i]);
    }
    if (junit) detail::os::write_file(*junit, to_junit(report)).value();
  } catch (const BadResult&) {
    print();  // A full disk must not cost the findings.
    throw;
  }
  print();
  if (was_interrupted()) return Exit::interrupted;
  return report.faults.empty() ? Exit::success : Exit::finding;
}

}  // namespace

Command describe() {
  return {
      .name = "test",
      .summary = "Find the ko and suicide rules of a GTP program, and where it breaks them",
      .options = {option::rules,
                  option::ko,
                  option::suicide,
                  {"--seconds", "S",
                   "How long to search; shrinking takes up to half as long again [10]"},
                  {"--games", "N", "Search for N games instead, the same ones in every run"},
                  {"--timeout", "S",
                   "For one answer; three times that to start and for genmove [5]"},
                  option::size.with_help("Only this board [2, 3, 4, 5, 7, 9, 13 and 19]"),
                  {"--probe", "COMMAND", "is_legal, play or genmove [the first that it enforces]"},
                  {"--out", "DIR", "Save each fault there as SGF and as GTP; no file is replaced"},
                  {"--junit", "FILE", "Write a JUnit XML report"},
                  option::seed,
                  option::json},
      .run = run,
      .operands = Option{"ENGINE", "", "After --, the program and its arguments; no shell is used"},
      .examples = {"hoshi ko test --seconds 30 --out faults -- hoshi gtp --ko situational"}};
}

}  // namespace hoshi::cli::ko_test_command
