#include "ko/engine_test/engine_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "ko/engine_test/capabilities.hpp"
#include "ko/engine_test/genmove_probe.hpp"
#include "ko/engine_test/minimize.hpp"
#include "ko/engine_test/sampling.hpp"

namespace hoshi::detail::ko {
namespace {

/// The search gives up on an engine that has cost this much in restarts; a hang costs the most.
constexpr int restart_budget = 12;
constexpr int cost_of_hang = 6;
/// A move counts as avoided if this many times `genmove` chooses it only without the history.
constexpr int genmove_attempts = 2;

class EngineTest {
 public:
  explicit EngineTest(const EngineTestOptions& options)
      : options_(options), engine_(options.command, options.timeout, options.cancelled) {}

  Result<EngineTestReport> run() && {
    const Outcome identification = engine_.identify();
    record_protocol_fault(identification);
    if (!is_protocol_fault(identification.answer)) discover();
    if (capabilities_.probe) search();

    const std::vector<MoveRules> nearest = nearest_rules();
    const bool is_conclusive = evidence_.is_conclusive();
    std::map<std::string, Finding> findings = evidence_.faults(nearest.front());
    if (!is_conclusive && findings.empty() && !is_cancelled())
      return Error{why_untested(), ErrorKind::engine};

    report_.engine = engine_.title();
    report_.probe = capabilities_.probe;
    report_.is_ko_given = options_.ko.has_value();
    report_.is_suicide_given = options_.suicide.has_value();
    if (is_conclusive || nearest.size() == 1) {
      report_.rules = nearest.front();
      report_.also_fits.assign(nearest.begin() + 1, nearest.end());
    }
    report_.probes = engine_.probes();
    report_.longest_cycle_refused = evidence_.longest_cycle_refused();
    report_.notes = capabilities_.notes;
    if (has_given_up())
      report_.notes.emplace_back("It kept breaking down, so the test ended early.");

    const os::Deadline deadline(options_.time ? std::optional(*options_.time / 2) : std::nullopt);
    report_.faults =
        minimize(std::move(findings), {engine_, capabilities_, nearest.front(), options_.cancelled},
                 deadline);
    return std::move(report_);
  }

 private:
  bool is_cancelled() const { return options_.cancelled && options_.cancelled(); }
  bool has_given_up() const { return restart_cost_ >= restart_budget; }

  std::vector<MoveRules> nearest_rules() const {
    return evidence_.nearest_rules(options_.ko, options_.suicide);
  }

  std::string why_untested() const {
    if (capabilities_.sides.empty()) {
      return options_.size ? fmt::format("the engine refuses a {} board: try without --size",
                                         to_string(*options_.size))
                           : "the engine refuses every board from 3x3 to 25x25";
    }
    if (!capabilities_.probe) {
      return "the engine cannot be tested: neither is_legal nor play refuses an illegal move, "
             "and genmove plays no stone";
    }
    return fmt::format(
        "the engine's {} showed nothing of its ko rule in {} games: allow more "
        "with --seconds or --games, or try another --probe",
        name(*capabilities_.probe), report_.games);
  }

  void record_protocol_fault(const Outcome& outcome) {
    if (is_protocol_fault(outcome.answer)) evidence_.add(outcome);
    if (is_fatal(outcome.answer)) {
      restart_cost_ += outcome.answer == Answer::hang ? cost_of_hang : 1;
    }
  }

  Outcome play(const board::MoveSequence& line, Probe probe) {
    if (has_given_up() || is_cancelled()) return {};
    Outcome outcome = engine_.run(line, probe, deadline_);
    // A command that is only being tried out may fail, but must not crash or hang.
    if (capabilities_.probe || is_fatal(outcome.answer)) record_protocol_fault(outcome);
    return outcome;
  }

  void discover() {
    const std::optional<int> side =
        options_.size ? std::optional(options_.size->columns()) : std::nullopt;
    capabilities_ = discover_capabilities(
        engine_, [this](const board::MoveSequence& line, Probe probe) { return play(line, probe); },
        side, options_.probe);
  }

  void search() {
    const std::vector<BoardSize> sizes = sizes_to_search(capabilities_.sides);
    deadline_ = os::Deadline(options_.time);
    const auto is_done = [&] { return progress() >= 1 || has_given_up() || is_cancelled(); };

    for (std::uint64_t round = 0; !is_done(); ++round) {
      const MoveRules rules = nearest_rules().front();
      const auto is_usable = [&](const JudgedCase& ko_case) {
        return this->is_usable(ko_case, rules);
      };
      for (const JudgedCase& test_case : sample_cases(sizes, options_.seed, round, is_usable)) {
        if (is_done()) return;
        run_case(test_case);

        if (options_.on_progress) options_.on_progress(std::min(progress(), 1.0));
      }
    }
  }

  double progress() const {
    const auto games = static_cast<double>(report_.games);
    return std::max(deadline_.share_used(),
                    options_.games ? games / static_cast<double>(*options_.games) : 0);
  }

  /// Whether the engine can be led to the last move if it follows `rules`, and can be wrong there.
  bool is_usable(const JudgedCase& ko_case, MoveRules rules) const {
    if (!ko_case.verdict(rules) || !can_run(engine_, capabilities_, ko_case.line)) return false;
    return capabilities_.probe != Probe::genmove ||
           (!ko_case.line.has_setup() && ko_case.verdict(MoveRules{}) != Verdict::legal);
  }

  void run_case(const JudgedCase& test_case) {
    ++report_.games;
    report_.longest_cycle = std::max(report_.longest_cycle, test_case.classification.cycle_length);
    if (std::ranges::count(report_.sizes, test_case.line.size) == 0) {
      const auto is_larger = [&](BoardSize size) {
        return size.points() > test_case.line.size.points();
      };
      report_.sizes.insert(std::ranges::find_if(report_.sizes, is_larger), test_case.line.size);
    }
    if (capabilities_.probe == Probe::genmove)
      return probe_with_genmove(as_genmove_probe(test_case));
    record(checked_without_history(play(test_case.line, *capabilities_.probe)));
  }

  /// An engine that takes a recapture for a ko refuses many repetitions without knowing of them.
  /// If it refuses the last two moves without the history too, that is the outcome to learn from.
  Outcome checked_without_history(Outcome outcome) {
    if (outcome.answer != Answer::refused) return outcome;
    const std::optional<JudgedCase> refused = judge(outcome.line);
    if (!refused || refused->classification.cycle_length <= 2) return outcome;
    // Laying out the stones can pass through the repeated board; a reflection changes their order.
    for (int variant = 0; variant < board::variant_count; ++variant) {
      const board::MoveSequence control =
          without_history(board::variant_of(outcome.line, variant), 2);
      const std::optional<JudgedCase> judged = judge(control);
      if (!judged || judged->verdict(MoveRules{}) != Verdict::legal ||
          !can_run(engine_, capabilities_, control)) {
        continue;
      }
      Outcome again = play(control, *capabilities_.probe);
      return again.answer == Answer::refused ? std::move(again) : std::move(outcome);
    }
    return outcome;
  }

  void record(const Outcome& outcome) {
    if (outcome.answer != Answer::none && !is_protocol_fault(outcome.answer))
      evidence_.add(outcome);
  }

  /// Sees whether `genmove` chooses the last move of a line.
  void probe_with_genmove(const board::MoveSequence& probe_line) {
    for (int attempt = 0; attempt < genmove_attempts; ++attempt) {
      const Outcome outcome = play(probe_line, Probe::genmove);
      record(outcome);
      if (outcome.answer != Answer::accepted || outcome.line == probe_line) return;
      const board::MoveSequence control = without_history(probe_line, 1);
      if (play(control, Probe::genmove).line != control) return;
    }
    record({probe_line, Answer::avoided});
  }

  const EngineTestOptions& options_;
  EngineUnderTest engine_;
  Capabilities capabilities_;
  Evidence evidence_;
  os::Deadline deadline_;
  int restart_cost_ = 0;
  EngineTestReport report_;
};

}  // namespace

Result<EngineTestReport> test_engine(const EngineTestOptions& options) {
  if (options.size &&
      (!options.size->is_square() || options.size->columns() < smallest_corner_side)) {
    return Error{fmt::format("invalid size {} for a GTP engine: use a square from {} to {}",
                             to_string(*options.size), smallest_corner_side, max_side)};
  }
  if (!options.time && !options.games) return Error{"give a time or a number of games"};
  try {
    return EngineTest(options).run();
  } catch (const BadResult& failure) {
    return Error{failure.what(), failure.kind()};
  }
}

}  // namespace hoshi::detail::ko
