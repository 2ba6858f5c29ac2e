// The check of legality: ko, superko and suicide. See docs/reference/conform.md.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "conform/evidence.hpp"
#include "conform/fixed_cases.hpp"
#include "conform/genmove_probe.hpp"
#include "conform/minimize.hpp"
#include "conform/sampling.hpp"
#include "conform/session.hpp"

namespace hoshi::detail::conform {
namespace {

/// A move counts as avoided if this many times `genmove` chooses it only without the history.
constexpr int genmove_attempts = 2;

class KoCheck {
 public:
  explicit KoCheck(Session& session)
      : session_(session),
        capabilities_(session.capabilities),
        probe_(*capabilities_.probe),
        evidence_(session.options) {}

  void run() {
    run_fixed(short_fixed_cases(capabilities_));
    run_fixed(large_fixed_cases(capabilities_));
    search();
    conclude();
  }

 private:
  MoveRules nearest() const { return evidence_.nearest_rules().front(); }

  void run_fixed(const std::vector<JudgedCase>& cases) {
    for (const JudgedCase& ko_case : cases) {
      // Nearly all are playable under the strictest rules, which saves inferring the engine's.
      const MoveRules rules = ko_case.verdict({}) ? MoveRules() : nearest();
      if (!session_.must_stop() && is_usable(ko_case, rules)) run_case(ko_case, false);
    }
  }

  void search() {
    const std::vector<BoardSize> sizes = sizes_to_search(capabilities_.sides);
    const auto is_done = [&] { return session_.must_stop() || session_.has_reached_a_limit(); };
    deadline_ = session_.deadline();
    for (std::uint64_t round = 0; !is_done(); ++round) {
      const auto is_usable = [&, rules = nearest()](const JudgedCase& ko_case) {
        return this->is_usable(ko_case, rules);
      };
      for (const JudgedCase& ko_case :
           sample_cases(sizes, session_.options.seed, round, is_usable)) {
        if (is_done()) return;
        if (is_usable(ko_case)) run_case(ko_case, true);  // A move limit may have been found since.
      }
    }
  }

  void conclude() {
    const ConformOptions& options = session_.options;
    ConformReport& report = session_.report;
    const std::vector<MoveRules> nearest = evidence_.nearest_rules();
    const MoveRules rules = nearest.front();
    if (evidence_.is_conclusive() || nearest.size() == 1) {
      report.rules = {rules.ko, rules.suicide, rules.basic_ko};
      for (const MoveRules other : std::span(nearest).subspan(1))
        report.also_fits.push_back({other.ko, other.suicide, other.basic_ko});
    }
    report.repetition_ends_game =
        options.repetition_ends_game.value_or(evidence_.has_ended_a_game());
    report.longest_cycle_refused = evidence_.longest_cycle_refused();
    std::string limits;
    for (const auto& [side, moves] : capabilities_.move_limits) {
      limits += fmt::format("{0}{1} on {2}x{2}", limits.empty() ? "" : ", ", moves, side);
    }
    if (!limits.empty())
      report.notes.push_back(
          "It ends any game at a number of moves, so longer ones are left out: " + limits + '.');

    Findings findings = evidence_.faults(rules);
    if (!evidence_.is_conclusive() && findings.empty()) {
      session_.give_up(
          fmt::format("the engine's {} showed nothing of its ko rule in {} games: allow more "
                      "with `seconds` or `games`, or try another `probe`",
                      name(probe_), report.games_by_check[ConformCheck::ko]));
    }
    report_faults(
        session_, std::move(findings), [&](const JudgedCase& smaller, const Trial& example) {
          // If a refusal needs no repetition, an example with one would point to the wrong cause.
          const JudgedCase original = *judge(example.line);
          const bool adds_cycle =
              original.classification.cycle_length == 0 && smaller.classification.cycle_length > 0;
          if (adds_cycle || smaller.verdict(rules) != original.verdict(rules)) return Trial();
          Trial trial = session_.engine.run(smaller.line, example.probe);
          trial.kind = evidence_.fault_kind(CaseCategory::of(smaller), trial, rules).value_or("");
          return trial;
        });
  }

  /// Whether the engine can be led to the last move if it follows `rules`, and can be wrong there.
  bool is_usable(const JudgedCase& ko_case, MoveRules rules) const {
    if (!ko_case.verdict(rules) || !can_run(session_.engine, capabilities_, ko_case.line))
      return false;
    const std::optional<Verdict> strictly = ko_case.verdict({});
    return probe_ != Probe::genmove || (!ko_case.line.has_setup() && strictly != Verdict::legal &&
                                        strictly != Verdict::occupied);
  }

  Trial play(const MoveSequence& line) {
    if (session_.must_stop()) return {};
    Trial trial = session_.engine.run(line, probe_, deadline_);
    session_.count_restart(trial);
    if (is_always_fault(trial.answer)) evidence_.add(trial);
    if (trial.answer == Answer::accepted) {
      std::size_t& longest = longest_game_[line.size.columns()];
      longest = std::max(longest, trial.line.moves.size());
    }
    return trial;
  }

  void record(const Trial& trial) {
    if (trial.answer != Answer::none && !is_always_fault(trial.answer)) evidence_.add(trial);
  }

  void run_case(const JudgedCase& ko_case, bool is_random) {
    session_.count_game(ko_case.line.size, is_random);
    int& longest = session_.report.longest_cycle;
    longest = std::max(longest, ko_case.classification.cycle_length);
    if (probe_ == Probe::genmove) return probe_with_genmove(as_genmove_probe(ko_case));
    const Trial trial = checked_for_an_earlier_end(play(ko_case.line));
    if (!is_move_limit(trial)) record(checked_without_history(trial));
  }

  /// A move may be refused only because the move before it ended the game.
  Trial checked_for_an_earlier_end(Trial trial) {
    if (trial.answer != Answer::refused || trial.line.moves.size() < 2) return trial;
    const std::optional<JudgedCase> refused = judge(trial.line);
    if (refused && refused->verdict({}).value_or(Verdict::legal) != Verdict::legal) return trial;
    MoveSequence before = trial.line;
    before.moves.pop_back();
    Trial earlier = play(before);
    return earlier.answer == Answer::ended ? std::move(earlier) : std::move(trial);
  }

  /// Whether the game ended at a length that also ends a random game without a repetition.
  bool is_move_limit(const Trial& trial) {
    const BoardSize size = trial.line.size;
    const std::size_t length = trial.line.moves.size();
    if (trial.answer != Answer::ended || length <= longest_game_[size.columns()]) return false;
    Random random(length);
    for (int attempt = 0; attempt < 100; ++attempt) {
      const MoveSequence control = continued_at_random({size}, length, false, random);
      if (control.moves.size() < length) continue;
      const Trial again = play(control);
      if (again.answer != Answer::ended) return false;
      capabilities_.move_limits[size.columns()] = length;
      return true;
    }
    return false;
  }

  /// An engine that takes a recapture for a ko refuses many repetitions without knowing of them.
  /// If it refuses the last two moves without the history too, that is the trial to learn from.
  Trial checked_without_history(Trial trial) {
    if (trial.answer != Answer::refused) return trial;
    const std::optional<JudgedCase> refused = judge(trial.line);
    if (!refused || refused->classification.cycle_length <= 2) return trial;
    // Laying out the stones can pass through the repeated board; a reflection changes their order.
    for (int variant = 0; variant < ko::variant_count; ++variant) {
      const MoveSequence control = without_history(ko::variant_of(trial.line, variant), 2);
      const std::optional<JudgedCase> judged = judge(control);
      if (!judged || judged->verdict({}) != Verdict::legal ||
          !can_run(session_.engine, capabilities_, control))
        continue;
      Trial again = checked_for_an_earlier_end(play(control));
      return again.answer == Answer::refused ? std::move(again) : std::move(trial);
    }
    return trial;
  }

  /// Sees whether `genmove` chooses the last move of a line.
  void probe_with_genmove(const MoveSequence& line) {
    for (int attempt = 0; attempt < genmove_attempts; ++attempt) {
      const Trial trial = play(line);
      record(trial);
      if (trial.answer != Answer::accepted || trial.line == line) return;
      const MoveSequence control = without_history(line, 1);
      if (play(control).line != control) return;
    }
    record({line, Answer::avoided});
  }

  Session& session_;
  Capabilities& capabilities_;
  Probe probe_;
  Evidence evidence_;
  os::Deadline deadline_;                    // None for the fixed cases.
  std::map<int, std::size_t> longest_game_;  // By side: the most moves after which play went on.
};

}  // namespace

void check_ko(Session& session) {
  if (session.capabilities.probe) return KoCheck(session).run();
  session.give_up(
      "the engine cannot be tested: neither is_legal nor play refuses an illegal move, and genmove "
      "plays no stone");
}

}  // namespace hoshi::detail::conform
