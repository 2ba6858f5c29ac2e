// hoshi bench
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/text.hpp"
#include "harness/harness.hpp"
#include "options.hpp"
#include "os/files.hpp"
#include "output.hpp"
#include "progress_bar.hpp"

namespace hoshi::cli::bench_command {
namespace {

using bench::Case;
using bench::Catalog;
using bench::PluginFault;
using bench::Report;
using bench::Seconds;

/// The distinct values of a flag that takes several.
template <class Parse>
auto read_list(const Arguments& arguments, const std::string& flag, const std::string& fallback,
               Parse parse) {
  std::vector<decltype(parse(""))> values;
  const std::string text = arguments.get(flag).value_or(fallback);
  for (const std::string_view piece : detail::split(text, ',')) {
    if (const auto value = parse(piece); std::ranges::count(values, value) == 0)
      values.push_back(value);
  }
  return values;
}

BoardSize timed_size(std::string_view text) {
  const BoardSize size = *parse_size(text);
  if (std::min(size.columns(), size.rows()) >= bench::smallest_side) return size;
  throw BadResult({fmt::format("{} is too small to time: use sides of {} to {}", to_string(size),
                               bench::smallest_side, max_side)});
}

Backend timed_backend(std::string_view text) {
  const Backend backend = *parse_backend(text);
  if (backend == Backend::reference) {
    throw BadResult({"the reference has no kernels to time: see 'hoshi backends' for the others"});
  }
  return backend == Backend::automatic ? best_backend() : backend;
}

std::vector<Catalog> read_catalogs(const Arguments& arguments) {
  const std::vector<Backend> backends = read_list(arguments, "--backend", "auto", timed_backend);
  std::vector<Catalog> catalogs;
  for (const BoardSize size : read_list(arguments, "--size", "9,13,19", timed_size)) {
    catalogs.emplace_back(size, read_seed(arguments), backends);
  }
  return catalogs;
}

/// The paths of the plug-ins. One that has a comma in it can be given alone.
std::vector<std::string> read_kernels(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.get("--kernel");
  if (!text) return {};
  if (std::error_code error; std::filesystem::exists(*text, error)) return {*text};
  return read_list(arguments, "--kernel", "",
                   [](std::string_view path) { return std::string(path); });
}

/// Checks the plug-ins and adds their cases. A lone one is named "kernel", and others by their
/// files.
std::vector<PluginFault> add_plugins(const std::vector<std::string>& paths, Seconds timeout,
                                     std::vector<Catalog>& catalogs) {
  std::vector<PluginFault> faults;
  ProgressBar bar(paths.size());
  for (std::size_t done = 0; const std::string& path : paths) {
    bar.show(done++);
    const std::string name = paths.size() == 1
                                 ? "kernel"
                                 : detail::printable(std::filesystem::path(path).stem().string());
    std::ranges::move(*bench::add_plugin(path, name, timeout, catalogs),
                      std::back_inserter(faults));
  }
  return faults;
}

void save_records(std::vector<PluginFault>& faults) {
  for (PluginFault& fault : faults) {
    if (fault.sgf.empty()) continue;
    const Result<std::string> file =
        detail::os::write_new_file("hoshi-kernel-fault", ".sgf", fault.sgf);
    if (file) {
      fault.file = *file;
    } else {
      print_error(file.error().message);
    }
  }
}

void check_outputs(const Arguments& arguments) {
  if (const auto path = arguments.get("--out")) check_output_file(*path, bench::is_report);
  if (const auto path = arguments.get("--benchmark-out"))
    check_output_file(*path, bench::is_google_benchmark_report);
  if (const auto path = arguments.get("--svg")) check_svg_output(*path);
}

Report time_with_progress(const std::vector<Case>& cases, Seconds time) {
  ProgressBar bar;
  return bench::run_rounds(cases, time, bar.callback());
}

void print_report(const Report& report, const Arguments& arguments) {
  fmt::print("{}", arguments.has("--json") ? to_json(report) : to_table(report));
}

void save(const Report& report, const Arguments& arguments) {
  const auto write = [&](const std::string& flag, const std::string& content,
                         bool (*is_ours)(std::string_view)) {
    const std::optional<std::string> path = arguments.get(flag);
    if (!path) return;
    // An interrupted run must not take the place of a whole one.
    if (report.interrupted && std::filesystem::is_regular_file(*path))
      return print_error(fmt::format("interrupted, so {} is left as it was", *path));
    detail::os::write_file(*path, content, is_ours).value();
  };
  write("--out", to_json(report), bench::is_report);
  write("--benchmark-out", to_google_benchmark(report), bench::is_google_benchmark_report);
  if (const auto path = arguments.get("--svg")) write_svg(*path, to_svg(report));
}

/// With a plug-in only its cases are guarded: hoshi's own are there to compare with.
bool is_guarded(const std::string& kernel, const Arguments& arguments) {
  return !arguments.has("--kernel") || !arguments.has("--fail-on-slower") || !kernel.empty();
}

Exit judge_speed(const Report& report, const Arguments& arguments) {
  const auto count = [&](bench::Trend trend) {
    return std::ranges::count_if(report.results, [&](const bench::Measurement& result) {
      return is_guarded(result.kernel, arguments) && result.change && result.change->trend == trend;
    });
  };
  flush_output();
  if (const auto slower = count(bench::Trend::slower); slower > 0) {
    print_error(fmt::format("{} slower than in {}",
                            slower == 1 ? "1 case is" : fmt::format("{} cases are", slower),
                            *arguments.get("--compare")));
    return Exit::finding;
  }
  if (count(bench::Trend::unknown) == 0) return Exit::success;
  throw BadResult(
      {"too few rounds to tell whether a case is slower: give both runs more --seconds, or fewer "
       "--cases"});
}

Exit run(const Arguments& arguments) {
  const Seconds time = read_seconds(arguments, "--seconds").value_or(Seconds(60));
  const Seconds timeout = read_seconds(arguments, "--timeout").value_or(Seconds(10));
  std::vector<Catalog> catalogs = read_catalogs(arguments);
  const std::optional<std::string> names = arguments.get("--cases");
  const bench::WorkNames works =
      names ? *parse_works(catalogs.front(), *names) : all_works(catalogs.front());
  check_outputs(arguments);
  const std::optional<std::string> old_path = arguments.get("--compare");
  if (!old_path && arguments.has("--fail-on-slower"))
    throw BadResult({"--fail-on-slower needs an earlier run: add --compare FILE"});
  const auto old = old_path ? std::optional(*bench::load_report(*old_path)) : std::nullopt;

  const std::vector<std::string> kernels = read_kernels(arguments);
  const std::vector<PluginFault> faults = add_plugins(kernels, timeout, catalogs);
  std::vector<Case> cases = chosen_cases(catalogs, works);
  if (!kernels.empty()) keep_rivals(cases);
  if (cases.empty() && faults.empty())
    throw BadResult({"the kernel does none of those cases: leave out --cases"});
  const auto is_in_old = [&](const Case& entry) {
    return is_guarded(entry.kernel, arguments) &&
           std::ranges::count(old->results, entry.name, &bench::Measurement::name) > 0;
  };
  if (old && faults.empty() && std::ranges::none_of(cases, is_in_old)) {
    throw BadResult(
        {fmt::format("{} has none of these cases: use the flags of that run", *old_path)});
  }

  Report report = time_with_progress(cases, time);
  report.seed = read_seed(arguments);
  report.kernels = kernels;
  report.faults.insert(report.faults.begin(), faults.begin(), faults.end());
  save_records(report.faults);
  if (report.results.empty()) {
    if (report.faults.empty()) return Exit::interrupted;
    print_report(report, arguments);
    return Exit::finding;
  }
  if (old) {
    compare(report, *old);
    for (const std::string& line : differences(report, *old)) print_error(line);
  }
  try {
    save(report, arguments);
  } catch (const BadResult&) {
    print_report(report, arguments);  // A full disk must not cost the figures.
    throw;
  }
  print_report(report, arguments);
  if (report.interrupted) return Exit::interrupted;
  if (!report.faults.empty()) return Exit::finding;
  return arguments.has("--fail-on-slower") ? judge_speed(report, arguments) : Exit::success;
}

}  // namespace

Command describe() {
  return {
      .name = "bench",
      .summary = "Time the rules kernels, and check and time your own beside them",
      .options = {{"--kernel", "FILE",
                   "One shared library that follows hoshi/kernel.h, or several"},
                  {"--cases", "NAMES", "Such as playout,area/middle [all]"},
                  option::size.with_help("One size or several, with sides of 5 to 25 [9,13,19]"),
                  option::backend.with_help("One back end or several, such as avx2,scalar [auto]"),
                  {"--seconds", "S", "The CPU time to spend, in at least three rounds [60]"},
                  {"--timeout", "S", "For one call of the kernel [10]"},
                  {"--compare", "FILE", "Say what has changed since the run in this file"},
                  {"--fail-on-slower", "", "Exit with 1 if that shows a slower case"},
                  {"--out", "FILE", "Save the run as JSON, for --compare"},
                  {"--benchmark-out", "FILE", "Save it as Google Benchmark's JSON"},
                  {"--svg", "FILE", "Draw the results"},
                  option::seed,
                  option::json},
      .run = run,
      .examples = {"hoshi bench --out old.json --svg bench.svg",
                   "hoshi bench --cases playout,area --size 19 --seconds 10 --compare old.json",
                   "hoshi bench --kernel ./mine.so",
                   "hoshi bench --kernel old.so,new.so --cases playout"}};
}

}  // namespace hoshi::cli::bench_command
