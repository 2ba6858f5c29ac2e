#include "conform/conform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "conform/minimize.hpp"
#include "conform/sampling.hpp"
#include "conform/session.hpp"
#include "core/text.hpp"

namespace hoshi::detail::conform {
namespace {

constexpr std::array<std::string_view, 5> check_names{"ko", "captures", "undo", "scoring",
                                                      "handicap"};
constexpr std::array check_functions{check_ko, check_captures, check_undo, check_scoring,
                                     check_handicap};
/// How the checks share the time. The handicaps are few, and are all tried.
constexpr std::array time_weights{3.0, 1.0, 1.0, 1.0, 1e-3};

/// Finds what the engine can do. A crash on the way is a fault of the first check.
void discover(Session& session) {
  const Options& options = session.options;
  session.begin(options.checks.front(), 0);
  Findings findings;
  const auto book = [&](const Outcome& outcome) {
    // A command that is only being tried out may fail, but must not crash or hang.
    if (is_fatal(outcome.answer)) findings[outcome.kind].add(outcome);
    session.charge(outcome);
    return outcome;
  };
  if (!is_fatal(book(session.engine.identify()).answer)) {
    const Runner run = [&](const MoveSequence& line, Probe probe) {
      return session.must_stop() ? Outcome() : book(session.engine.run(line, probe));
    };
    const auto side = options.size ? std::optional(options.size->columns()) : std::nullopt;
    session.capabilities = discover_capabilities(session.engine, run, side, options.probe);
  }
  session.report.engine = session.engine.title();
  session.report.probe = session.capabilities.probe;
  std::vector<std::string>& notes = session.report.notes;
  notes.insert(notes.begin(), session.capabilities.notes.begin(), session.capabilities.notes.end());
  report_faults(session, std::move(findings),
                [&](const JudgedCase& smaller, const Outcome& example) {
                  return session.engine.run(smaller.line, example.probe);
                });
}

Result<Report> run_checks(Session& session) {
  const Options& options = session.options;
  discover(session);
  double total_weight = 0;
  for (const Check check : options.checks) total_weight += time_weights[static_cast<int>(check)];
  for (const Check check : options.checks) {
    session.begin(check, time_weights[static_cast<int>(check)] / total_weight);
    if (session.is_cancelled()) {
      session.give_up("the run was interrupted");
    } else if (session.capabilities.sides.empty()) {
      session.give_up(options.size
                          ? fmt::format("the engine refuses a {} board: try without `size`",
                                        to_string(*options.size))
                          : "the engine refuses every board from 3x3 to 25x25");
    } else {
      check_functions[static_cast<int>(check)](session);
    }
  }
  Report& report = session.report;
  report.probes = session.engine.probes();
  report.is_interrupted = session.is_cancelled();
  if (report.untested.size() == options.checks.size() && report.faults.empty() &&
      !report.is_interrupted) {
    return Error{report.untested.begin()->second, ErrorKind::engine};
  }
  return std::move(report);
}

}  // namespace

std::string_view name(Check check) { return check_names.at(static_cast<int>(check)); }

Result<std::vector<Check>> parse_checks(std::string_view text) {
  std::vector<Check> checks;
  for (const std::string_view piece : split(text, ',')) {
    const Result<Check> check = parse_name<Check>("check", check_names, piece);
    if (!check) return check.error();
    if (std::ranges::count(checks, *check) == 0) checks.push_back(*check);
  }
  std::ranges::sort(checks);
  return checks;
}

ScoringRules ScoringRules::of(const Rules& rules) {
  const bool is_area = rules.counting == Counting::area;
  Tax tax = rules.counting == Counting::prisoners ? Tax::all : rules.tax;
  if (tax == Tax::by_counting) tax = is_area ? Tax::none : Tax::seki;
  return {is_area ? Counting::area : Counting::territory, tax, rules.compensation, rules.button};
}

Result<Report> test_engine(gtp::Connection& connection, const Options& options) {
  if (options.size &&
      (!options.size->is_square() || options.size->columns() < smallest_corner_side)) {
    return Error{fmt::format("invalid size {} for a GTP engine: use a square from {} to {}",
                             to_string(*options.size), smallest_corner_side, max_side)};
  }
  if (options.checks.empty()) return Error{"name a check"};
  if (!options.time && !options.games) return Error{"give a time or a number of games"};
  if (options.placement == Placement::free) {
    return Error{"free placement has no points to check: use gtp, chinese or japanese"};
  }
  try {
    Session session(connection, options);
    return run_checks(session);
  } catch (const BadResult& failure) {
    return Error{failure.what(), failure.kind()};
  }
}

}  // namespace hoshi::detail::conform
