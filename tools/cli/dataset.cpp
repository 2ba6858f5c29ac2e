// hoshi dataset: checks or completes a data set.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "dataset_common.hpp"
#include "options.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::dataset_command {
namespace {

const std::string& folder_of(const Arguments& arguments) {
  if (arguments.operands.size() != 1) throw BadResult({"name the one folder of a data set"});
  return arguments.operands.front();
}

DatasetCheck check_with_progress(const std::string& folder, int threads) {
  ProgressBar bar;
  return *check_dataset(folder, threads, bar.callback());
}

Exit run_check(const Arguments& arguments) {
  const std::string& folder = folder_of(arguments);
  const DatasetCheck check = check_with_progress(folder, read_threads(arguments));
  const bool interrupted = check.dataset.interrupted;
  if (arguments.has("--json")) {
    Json json{{"ok", check.problems.empty() && !interrupted}, {"interrupted", interrupted}};
    json.update(common::report_fields(check));
    print_json(json);
  } else if (check.problems.empty() && !interrupted) {
    print_summary(folder, check.dataset);
    fmt::print("No problems\n");
  } else {
    for (const DatasetProblem& problem : check.problems) {
      fmt::print("{}: {}: {}\n", detail::printable(problem.file), name(problem.kind),
                 problem.message);
    }
    fmt::print("{}{}\n", counted(check.problems.size(), "problem"),
               interrupted ? " before the check was interrupted" : "");
  }
  if (interrupted) return Exit::interrupted;
  return check.problems.empty() ? Exit::success : Exit::finding;
}

Exit run_finish(const Arguments& arguments) {
  const std::string& folder = folder_of(arguments);
  const DatasetSummary summary = *finish_dataset(folder);
  arguments.has("--json") ? print_json(common::report_fields(summary))
                          : print_summary(folder, summary);
  return summary.complete ? Exit::success : Exit::finding;
}

}  // namespace

Command describe() {
  const Option folder{"DIR", "", "The folder of a data set"};
  return {
      .name = "dataset",
      .summary = "Look after training data",
      .subcommands = {{.name = "check",
                       .summary = "Find damaged, missing and stray shards, or an unfinished set",
                       .options = {option::threads, option::json},
                       .run = run_check,
                       .operands = folder,
                       .examples = {"hoshi dataset check data"}},
                      {.name = "finish",
                       .summary = "Complete the manifest, after merging several jobs' folders",
                       .options = {option::json},
                       .run = run_finish,
                       .operands = folder,
                       .examples = {"hoshi dataset finish data"}}}};
}

}  // namespace hoshi::cli::dataset_command
