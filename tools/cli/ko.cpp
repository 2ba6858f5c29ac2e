// hoshi ko generate: writes superko test cases.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "hoshi/ko_cases.hpp"
#include "options.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::ko_command {
namespace {

/// Describes every option that decides which cases are found.
std::string settings_of(const KoCaseOptions& options) {
  std::string text = fmt::format("count {}, min-cycle {}, seed {}", options.count,
                                 options.min_cycle, options.seed);
  for (const BoardSize size : options.sizes) text += ", " + to_string(size);
  for (const KoKind kind : options.kinds) text += fmt::format(", {}", name(kind));
  return text;
}

struct Summary {
  int cases = 0;
  int shortest = 0;
  int longest = 0;

  void add(const KoCase& ko_case) {
    const int length = ko_case.cycle_length;
    shortest = cases++ == 0 ? length : std::min(shortest, length);
    longest = std::max(longest, length);
  }

  std::string lengths() const {
    if (longest == 0) return "-";
    return shortest == longest ? std::to_string(longest)
                               : fmt::format("{} to {}", shortest, longest);
  }
};

Exit run(const Arguments& arguments) {
  const KoCaseOptions options = read_ko_case_options(arguments);
  const std::string folder = arguments.get("--out").value_or("");
  if (folder.empty()) throw BadResult({"name a folder for the cases: --out DIR"});
  std::error_code ignored;
  const bool is_new_folder = !std::filesystem::exists(folder, ignored);
  check_output_folder(folder);
  const auto [cases, interrupted] = with_progress(options, generate_ko_cases);
  if (cases.empty() && is_new_folder) std::filesystem::remove(folder, ignored);
  if (cases.empty() && interrupted) return Exit::interrupted;
  if (cases.empty()) {
    throw BadResult({"found no such case: try another --size or --kind, or a lower --min-cycle"});
  }
  write_ko_suite(cases, folder, {settings_of(options), !interrupted}).value();

  Summary all;
  std::map<KoKind, Summary> by_kind;
  for (const KoCase& ko_case : cases) {
    all.add(ko_case);
    by_kind[ko_case.kind].add(ko_case);
  }
  if (arguments.has("--json")) {
    Json kinds;
    for (const auto& [kind, summary] : by_kind) kinds[std::string(name(kind))] = summary.cases;
    print_json({{"cases", all.cases},
                {"longest_cycle", all.longest},
                {"kinds", kinds},
                {"interrupted", interrupted}});
  } else {
    fmt::print("{:<26} {:>7}  cycle length\n", "kind", "cases");
    for (const auto& [kind, summary] : by_kind) {
      fmt::print("{:<26} {:>7}  {}\n", name(kind), grouped(summary.cases), summary.lengths());
    }
    fmt::print("\n{} in {}, with the verdicts in legality.tsv\n", counted(all.cases, "case"),
               detail::printable(folder));
  }
  if (interrupted) {
    flush_output();
    print_error("interrupted; the same command replaces these cases with the whole set");
    return Exit::interrupted;
  }
  if (all.cases < options.count) {
    flush_output();
    print_error(
        fmt::format("the search ran dry after {} of {} cases: more sizes or kinds give more",
                    all.cases, options.count));
  }
  return Exit::success;
}

}  // namespace

Command describe() {
  const Command generate{
      .name = "generate",
      .summary =
          "Find positions where the ko rules disagree, and write them as SGF, TSV and GTP tests",
      .options = {{"--count", "N", "How many distinct cases to write [1000]"},
                  {"--out", "DIR", "The folder for them; nothing in it is ever lost"},
                  option::size.with_help("One or several, such as 9,19 or 7x4 [2,3,4,5,7,9,13,19]"),
                  {"--kind", "KINDS",
                   "Such as triple-ko,eternal-life, or all [every kind of superko]"},
                  {"--min-cycle", "N", "Only cycles of at least N moves"},
                  option::seed,
                  option::threads,
                  option::json},
      .run = run,
      .examples = {"hoshi ko generate --count 200 --size 9,19 --out cases"}};
  return {.name = "ko", .summary = "Make superko test cases", .subcommands = {generate}};
}

}  // namespace hoshi::cli::ko_command
