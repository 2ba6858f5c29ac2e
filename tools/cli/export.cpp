// hoshi export: turns game records into a data set.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "dataset_common.hpp"
#include "options.hpp"
#include "progress_bar.hpp"
#include "records.hpp"

namespace hoshi::cli::export_command {
namespace {

ExportReport export_with_progress(const Arguments& arguments, const std::string& folder) {
  ProgressBar bar;
  ExportOptions options = common::read_export_options(arguments);
  // The table of sources may replace the one that an earlier run wrote.
  const auto is_sources = [](std::string_view head) { return head.starts_with("game\tfile\t"); };
  if (!options.sources.empty()) check_output_file(options.sources, is_sources);
  // Interrupts are caught only once a record has come: until then they must end a wait for input.
  options.on_progress = [&, draw = ProgressCallback()](auto done, auto total) mutable {
    if (!draw) draw = bar.callback();
    return draw(done, total);
  };
  options.on_skip = [](const std::string& file, std::uint64_t game, const std::string& why) {
    print_error(with_flags(skip_message(file, game, why)));
  };
  return *export_dataset(arguments.operands, folder, options);
}

void print_skipped(const ExportReport& report) {
  const Json by_reason = common::report_fields(report)["skipped_by_reason"];
  std::string counts;
  for (const auto& [reason, count] : by_reason.items()) {
    if (count == 0) continue;
    counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", grouped(count), reason);
  }
  std::replace(counts.begin(), counts.end(), '_', ' ');
  if (!counts.empty()) fmt::print("Skipped {}: {}\n", grouped(report.skipped.total()), counts);
}

/// The shares are rounded down, so that 100% means every row.
void print_known(const KnownLabels& known) {
  const auto percent = [](double share) { return std::floor(1000 * share) / 10; };
  fmt::print("Rows with a result: {}%, a score: {}%, ownership: {}%{}\n", percent(known.result),
             percent(known.score), percent(known.ownership),
             known.ownership < 1 || known.score < 1 ? "; the rest are unknown" : "");
}

Exit run(const Arguments& arguments) {
  const std::optional<std::string> folder = arguments.get("--out");
  if (!folder) throw BadResult({"name a folder for the data set with --out DIR"});
  const ExportReport report = export_with_progress(arguments, *folder);
  if (arguments.has("--json")) {
    Json json = common::report_fields(report);
    json["interrupted"] = report.dataset.interrupted;
    for (const std::string& warning : report.warnings)
      json["warnings"].push_back(with_flags(warning));
    print_json(json);
  } else {
    for (const std::string& warning : report.warnings) {
      if (!warning.starts_with("skipped ")) print_error("warning: " + with_flags(warning));
    }
    print_summary(*folder, report.dataset);
    print_known(report.known);
    print_skipped(report);
  }
  return report.dataset.interrupted ? Exit::interrupted : Exit::success;
}

}  // namespace

Command describe() {
  return {
      .name = "export",
      .summary = "Turn game records into training data",
      .options =
          {{"--out", "DIR", "The folder of the data set. The same command resumes it"},
           option::layout,
           {"--format", "NAME", "npz; or katago or leela-zero, for the trainers of those [npz]"},
           option::size.with_help(
               "The size to keep, or all [the commonest; for katago, all up to 19]"),
           {"--symmetries", "",
            "Write each position in all eight orientations; four on a rectangle"},
           option::validation,
           option::seed.with_help("Decides which games are held out [1]"),
           option::games_per_shard.with_help("[256; 32 for chunks or with eight symmetries]"),
           {"--dead", "WHICH", "For ownership: marked, or auto to estimate where none is [marked]"},
           {"--label-playouts", "N",
            "Give a game without ownership that of N playouts from its last position [0]"},
           {"--label-policy", "NAME",
            "For those playouts: tactical or uniform. Or network, to label each position, or none, "
            "to estimate nothing"},
           option::network,
           {"--min-rank", "RANK",
            "Keep games whose players both have this rank or more, such as 5d or 1p"},
           {"--max-rank", "RANK", "The same for this rank or less"},
           {"--result", "KINDS", "Keep these: counted, resignation, time, forfeit, unknown [all]"},
           {"--drop-duplicates", "",
            "Keep one of the games with the same moves, in any orientation"},
           {"--skip-damaged", "", "Go on after a damaged archive, with the games that are sound"},
           {"--sources", "FILE", "Write a table of each game's number and file"},
           option::rules,
           option::ko,
           option::suicide,
           option::komi,
           option::shard,
           option::charset,
           option::threads,
           option::json},
      .run = run,
      .operands = option::files,
      .examples = {"hoshi export games/ --out data --layout pgx --symmetries --validation 0.05",
                   "hoshi export games/ --out rows --format katago"}};
}

}  // namespace hoshi::cli::export_command
