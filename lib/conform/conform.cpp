#include "hoshi/conform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "conform/minimize.hpp"
#include "conform/report.hpp"
#include "conform/sampling.hpp"
#include "conform/session.hpp"
#include "core/text.hpp"

namespace hoshi {
namespace detail::conform {
namespace {

constexpr std::array<std::string_view, 5> check_names{"ko", "captures", "undo", "scoring",
                                                      "handicap"};
constexpr std::array<std::string_view, 3> probe_names{"is_legal", "play", "genmove"};
constexpr std::array check_functions{check_ko, check_captures, check_undo, check_scoring,
                                     check_handicap};
/// How the checks share the time. The handicaps are few, and are all tried.
constexpr std::array time_weights{3.0, 1.0, 1.0, 1.0, 1e-3};

/// Finds what the engine can do. A crash on the way is a fault of the first check.
void discover(Session& session) {
  const ConformOptions& options = session.options;
  session.begin(options.checks.front(), 0);
  Findings findings;
  const auto count = [&](const Trial& trial) {
    // A command that is only being tried out may fail, but must not crash or hang.
    if (is_fatal(trial.answer)) findings[trial.kind].add(trial);
    session.count_restart(trial);
    return trial;
  };
  if (!is_fatal(count(session.engine.identify()).answer)) {
    const Runner run = [&](const MoveSequence& line, Probe probe) {
      return session.must_stop() ? Trial() : count(session.engine.run(line, probe));
    };
    const auto side = options.size ? std::optional(options.size->columns()) : std::nullopt;
    session.capabilities = discover_capabilities(session.engine, run, side, options.probe);
  }
  session.report.engine = session.engine.title();
  session.report.probe = session.capabilities.probe;
  std::vector<std::string>& notes = session.report.notes;
  notes.insert(notes.begin(), session.capabilities.notes.begin(), session.capabilities.notes.end());
  report_faults(session, std::move(findings), [&](const JudgedCase& smaller, const Trial& example) {
    return session.engine.run(smaller.line, example.probe);
  });
}

Result<ConformReport> run_checks(Session& session) {
  const ConformOptions& options = session.options;
  discover(session);
  double total_weight = 0;
  for (const ConformCheck check : options.checks)
    total_weight += time_weights[static_cast<int>(check)];
  for (const ConformCheck check : options.checks) {
    session.begin(check, time_weights[static_cast<int>(check)] / total_weight);
    if (session.is_stopped()) {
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
  ConformReport& report = session.report;
  report.probes = session.engine.probes();
  report.interrupted = session.is_stopped();
  if (report.untested.size() == options.checks.size() && session.faults.empty() &&
      !report.interrupted) {
    return Error{report.untested.begin()->second, ErrorKind::engine};
  }
  return written_report(session);
}

/// An engine in this process has nothing to start, and is running until it crashes or hangs.
class InProcessConnection final : public gtp::Connection {
 public:
  explicit InProcessConnection(const InProcessEngine& engine) : engine_(engine) {}

  Result<void> start() override {
    is_running_ = true;
    return {};
  }
  void stop() override { is_running_ = false; }
  bool is_running() const override { return is_running_; }

  gtp::GtpReply send(std::string_view command, os::Seconds timeout) override {
    using enum EngineAnswer::Kind;
    using Failure = gtp::EngineFailure;
    const auto [kind, text] = engine_(command, timeout);
    if (kind == success || kind == failure) return {{kind == success, text}};
    stop();
    return {{.success = false},
            Failure{kind == hang ? Failure::Kind::hang : Failure::Kind::crash, text}};
  }

 private:
  const InProcessEngine& engine_;
  bool is_running_ = false;
};

Result<ConformReport> test_engine(gtp::Connection& connection, const ConformOptions& options,
                                  Progress& progress) {
  if (options.size &&
      (!options.size->is_square() || options.size->columns() < smallest_corner_side)) {
    return Error{fmt::format("invalid size {} for a GTP engine: use a square from {} to {}",
                             to_string(*options.size), smallest_corner_side, max_side)};
  }
  if (options.checks.empty()) return Error{"name a check"};
  if (!options.time && !options.games) return Error{"give a time or a number of games"};
  if (options.games == 0U || options.timeout.count() <= 0)
    return Error{"`games` and `timeout` must be above 0"};
  if (options.placement == Placement::free) {
    return Error{"free placement has no points to check: use gtp, chinese or japanese"};
  }
  try {
    Session session(connection, options, progress);
    return run_checks(session);
  } catch (const BadResult& failure) {
    return Error{failure.what(), failure.kind()};
  }
}

}  // namespace
}  // namespace detail::conform

std::string_view name(ConformCheck check) {
  return detail::conform::check_names.at(static_cast<int>(check));
}

Result<std::vector<ConformCheck>> parse_conform_checks(std::string_view text) {
  std::vector<ConformCheck> checks;
  for (const std::string_view piece : detail::split(text, ',')) {
    const Result<ConformCheck> check =
        detail::parse_name<ConformCheck>("check", detail::conform::check_names, piece);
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

std::string_view name(Probe probe) {
  return detail::conform::probe_names.at(static_cast<int>(probe));
}

Result<Probe> parse_probe(std::string_view text) {
  return detail::parse_name<Probe>("probe", detail::conform::probe_names, text);
}

Result<ConformReport> conform(const std::vector<std::string>& command,
                              const ConformOptions& options) {
  if (command.empty()) return Error{"name the program to test"};
  detail::Progress progress(options.on_progress, 100);
  detail::gtp::GtpClient client(command, [&] { return !progress.poll(); });
  return detail::conform::test_engine(client, options, progress);
}

Result<ConformReport> conform(const InProcessEngine& engine, const ConformOptions& options) {
  if (!engine) return Error{"give the engine to test"};
  detail::Progress progress(options.on_progress, 100);
  detail::conform::InProcessConnection connection(engine);
  return detail::conform::test_engine(connection, options, progress);
}

}  // namespace hoshi
