// The check of legality: ko, superko and suicide. See docs/reference/conform.md.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "conform/evidence.hpp"
#include "conform/fixed_cases.hpp"
#include "conform/genmove_probe.hpp"
#include "conform/minimize.hpp"
#include "conform/pocket_games.hpp"
#include "conform/sampling.hpp"
#include "conform/session.hpp"

namespace hoshi::detail::conform {
namespace {

/// A move counts as avoided if this many times `genmove` chooses it only without the history. The
/// size of a history rests on a few answers, so they need more.
constexpr int genmove_proofs = 2;
constexpr int genmove_proofs_of_a_size = 4;
/// The long game outlasts a history of 2,048 positions.
constexpr int long_game_moves = 2'100;

class KoCheck {
 public:
  explicit KoCheck(Session& session)
      : session_(session),
        capabilities_(session.capabilities),
        probe_(*capabilities_.probe),
        evidence_(session.options) {}

  void run() {
    look_behind_a_lenient_play();
    for (const JudgedCase& ko_case : fixed_cases(capabilities_)) {
      // Nearly all are playable under the strictest rules, which saves inferring the engine's.
      const MoveRules rules = ko_case.verdict({}) ? MoveRules() : nearest();
      if (!session_.must_stop() && is_usable(ko_case, rules)) run_case(ko_case, false);
    }
    measure_history();
    search();
    conclude();
  }

 private:
  MoveRules nearest() const { return evidence_.diagnoses().front().rules; }

  /// Some engines trust the controller about superko alone, and keep to it in their own moves. One
  /// that `genmove` fails is not held to that command.
  void look_behind_a_lenient_play() {
    const std::optional<BoardSize> size = capabilities_.smallest_board(smallest_pocket_side);
    const ConformOptions& options = session_.options;
    EngineUnderTest& engine = session_.engine;
    if (probe_ != Probe::play || options.probe || options.ko == KoRule::simple || !size ||
        !engine.has("genmove"))
      return;
    const MoveSequence line = pocket_cycle(*size, shortest_pocket_cycle + 2);
    if (play(line).answer != Answer::accepted) return;
    const Trial chosen = engine.run(line, Probe::genmove);
    if (is_always_fault(chosen.answer)) {
      session_.report.notes.push_back(
          fmt::format("Its genmove may keep to a stricter rule, but {}.", chosen.detail));
    } else if (chosen.line != line &&
               ask_genmove(line, genmove_proofs_of_a_size) == Answer::avoided) {
      asks_genmove_ = true;
      session_.report.notes.emplace_back(
          "Its play accepts a repetition that its genmove avoids, so repetitions are judged by the "
          "moves that it chooses.");
    }
  }

  /// Finds the longest cycle that the engine sees, and the latest position that it remembers.
  void measure_history() {
    const std::optional<BoardSize> smallest = capabilities_.smallest_board(smallest_pocket_side);
    if (!smallest) {
      session_.report.notes.emplace_back(
          "The size of its history is not measured: that needs a board of at least 9x9.");
      return;
    }
    const auto has_room = [&](int side, int length) {
      return side >= smallest_pocket_side &&
             longest_pocket_cycle(*BoardSize::square(side)) >= length;
    };
    const auto cycle = [&](int length) {
      const int side = *std::ranges::find_if(capabilities_.sides,
                                             [&](int one) { return has_room(one, length); });
      return accepts(pocket_cycle(*BoardSize::square(side), length));
    };
    // Only positional superko forbids an odd cycle, so the search is among the even ones.
    const auto even_cycle = [&](int half) { return cycle(2 * half); };
    const int most = longest_pocket_cycle(*BoardSize::square(capabilities_.sides.back())) / 2;
    if (cycle(shortest_pocket_cycle + 1); cycle(shortest_pocket_cycle)) return;
    for (int half = shortest_pocket_cycle / 2; half < most; half *= 3) {
      const int next = std::min(3 * half, most);
      if (!even_cycle(next)) continue;
      cycle(2 * last_refused(half, next, even_cycle) + 1);
      break;
    }
    if (!asks_genmove_) play_long_games(*smallest);  // Nothing makes it choose their last move.
  }

  /// An engine that replays its game at each move takes long over these, so they have a time limit.
  void play_long_games(BoardSize size) {
    const auto late = [&](int position) { return accepts(late_pocket_cycle(size, position)); };
    deadline_ = os::Deadline(session_.options.time);
    if (!late(size.points()) && late(long_game_moves)) {
      // A shorter cycle tells whether the limit is on the repeated position or on the last move.
      accepts(
          late_pocket_cycle(size, last_refused(size.points(), long_game_moves, late) + 1, true));
    }
    if (deadline_.has_passed()) {
      session_.report.notes.push_back(fmt::format(
          "The time ran out in a game of {} moves, so a history that fills up may go unseen.",
          long_game_moves));
    }
  }

  /// Bisects between a number that the engine refuses and one that it accepts.
  static int last_refused(int refused, int accepted, const std::function<bool(int)>& accepts) {
    while (accepted - refused > 1) {
      const int middle = (refused + accepted) / 2;
      (accepts(middle) ? accepted : refused) = middle;
    }
    return refused;
  }

  /// Plays a line that ends in a repetition, as one of the fixed games.
  bool accepts(const MoveSequence& line) {
    if (session_.must_stop() || !can_run(session_.engine, capabilities_, line)) return false;
    count(*judge(line), false);
    return (asks_genmove_ ? ask_genmove(line, genmove_proofs_of_a_size) : ask_directly(line)) ==
           Answer::accepted;
  }

  void search() {
    const std::vector<BoardSize> sizes = sizes_to_search(capabilities_.sides);
    const auto is_done = [&] { return session_.must_stop() || session_.has_reached_a_limit(); };
    session_.start_clock();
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
    const std::vector<Diagnosis> nearest = evidence_.diagnoses();
    const Diagnosis& diagnosis = nearest.front();
    const MoveRules rules = diagnosis.rules;
    if (evidence_.is_conclusive() || nearest.size() == 1) {
      report.rules = {rules.ko, rules.suicide, rules.basic_ko};
      for (const Diagnosis& other : std::span(nearest).subspan(1))
        report.also_fits.push_back({other.rules.ko, other.rules.suicide, other.rules.basic_ko});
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

    Findings findings = evidence_.faults(diagnosis);
    if (!evidence_.is_conclusive() && findings.empty()) {
      session_.give_up(
          fmt::format("the engine's {} showed nothing of its ko rule in {} games: allow more "
                      "with `seconds` or `games`{}",
                      session_.engine.called(name(probe_)), report.games_by_check[ConformCheck::ko],
                      options.spell ? "" : ", or try another `probe`"));
    }
    shrink_and_explain(std::move(findings), diagnosis);
  }

  void shrink_and_explain(Findings findings, const Diagnosis& diagnosis) {
    const auto cause_of = [&](const JudgedCase& ko_case, Answer answer) {
      return diagnosis.cause_of(Observation::of(ko_case, answer));
    };
    report_faults(
        session_, std::move(findings), [&](const JudgedCase& smaller, const Trial& example) {
          // If a refusal needs no repetition, an example with one would point to the wrong cause.
          const JudgedCase original = *judge(example.line);
          const bool adds_cycle =
              original.classification.cycle_length == 0 && smaller.classification.cycle_length > 0;
          if (adds_cycle || smaller.verdict(diagnosis.rules) != original.verdict(diagnosis.rules) ||
              cause_of(smaller, example.answer) != cause_of(original, example.answer))
            return Trial();
          Trial trial = session_.engine.run(smaller.line, example.probe);
          if (!is_always_fault(trial.answer)) {
            trial.kind = evidence_.fault_kind(Observation::of(smaller, trial.answer), diagnosis)
                             .value_or("");
          }
          return trial;
        });
    for (Fault& fault : session_.faults) {
      const std::optional<JudgedCase> example = judge(fault.example.line);
      if (!example || is_always_fault(fault.example.answer)) continue;
      if (const Cause* cause = cause_of(*example, fault.example.answer)) {
        fault.cause = cause->text;
        fault.history = cause->history;
      }
    }
  }

  /// Whether the engine can be led to the last move if it follows `rules`, and can be wrong there.
  bool is_usable(const JudgedCase& ko_case, MoveRules rules) const {
    if (!ko_case.verdict(rules) || !can_run(session_.engine, capabilities_, ko_case.line))
      return false;
    if (!is_for_genmove(ko_case)) return probe_ != Probe::genmove;
    // After two passes it may well take the game to be over, and pass.
    return !ko_case.line.has_setup() && !ko_case.line.has_two_passes();
  }

  /// `genmove` can show only that the engine allows a move that some rule forbids.
  bool is_for_genmove(const JudgedCase& ko_case) const {
    const std::optional<Verdict> strictly = ko_case.verdict({});
    if (probe_ == Probe::genmove)
      return strictly != Verdict::legal && strictly != Verdict::occupied;
    return asks_genmove_ && ko_case.classification.cycle_length > 0 && strictly != Verdict::ko &&
           strictly != Verdict::suicide;
  }

  /// A breakdown is recorded at once. What any other answer means is for the caller to find out.
  Trial play(const MoveSequence& line, Probe probe) {
    if (session_.must_stop()) return {};
    Trial trial = session_.engine.run(line, probe, deadline_);
    session_.count_restart(trial);
    if (trial.answer >= Answer::nonsense) evidence_.add(trial);
    if (trial.answer == Answer::accepted) {
      std::size_t& longest = longest_game_[line.size.columns()];
      longest = std::max(longest, trial.line.moves.size());
    }
    return trial;
  }
  Trial play(const MoveSequence& line) { return play(line, probe_); }

  Answer record(const Trial& trial) {
    if (trial.answer != Answer::none && trial.answer < Answer::nonsense) evidence_.add(trial);
    return trial.answer;
  }

  void count(const JudgedCase& ko_case, bool is_random) {
    session_.count_game(ko_case.line.size, is_random);
    int& longest = session_.report.longest_cycle;
    longest = std::max(longest, ko_case.classification.cycle_length);
  }

  void run_case(const JudgedCase& ko_case, bool is_random) {
    count(ko_case, is_random);
    is_for_genmove(ko_case) ? ask_genmove(as_genmove_probe(ko_case), genmove_proofs)
                            : ask_directly(ko_case.line);
  }

  Answer ask_directly(const MoveSequence& line) {
    const Trial trial = checked_for_an_earlier_end(play(line));
    return is_move_limit(trial) ? Answer::none : record(checked_without_history(trial));
  }

  /// A move may be refused only because the move before it ended the game.
  Trial checked_for_an_earlier_end(Trial trial) {
    const bool is_refused =
        trial.answer == Answer::refused || trial.answer == Answer::contradiction;
    if (!is_refused || trial.line.moves.size() < 2) return trial;
    const std::optional<JudgedCase> refused = judge(trial.line);
    if (refused && refused->verdict({}).value_or(Verdict::legal) != Verdict::legal) return trial;
    MoveSequence before = trial.line;
    before.moves.pop_back();
    Trial earlier = play(before);
    const bool is_cleared = earlier.answer == Answer::ended || earlier.answer == Answer::none;
    return is_cleared ? std::move(earlier) : std::move(trial);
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
      if (again.answer != Answer::ended) return again.answer == Answer::none;  // Out of time.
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

  /// Sees whether `genmove` chooses the last move of a line. The engine has avoided it if it never
  /// does, but chooses it `proofs` times on the same board without the history.
  Answer ask_genmove(const MoveSequence& line, int proofs) {
    const MoveSequence control = without_history(line, 1);
    for (int misses_left = 2 * (proofs - genmove_proofs); proofs > 0;) {
      const Trial trial = play(line, Probe::genmove);
      // Any other stone that it chooses is judged too, if this is all that shows its rules.
      if (trial.line == line || probe_ == Probe::genmove) record(trial);
      if (trial.line == line) return trial.answer;
      if (trial.answer != Answer::accepted) return Answer::none;
      if (play(control, Probe::genmove).line == control) {
        --proofs;
      } else if (misses_left-- == 0) {
        return Answer::none;
      }
    }
    return record({line, Answer::avoided});
  }

  Session& session_;
  Capabilities& capabilities_;
  Probe probe_;
  bool asks_genmove_ = probe_ == Probe::genmove;  // About repetitions, at least.
  Evidence evidence_;
  os::Deadline deadline_;                    // None for the fixed cases.
  std::map<int, std::size_t> longest_game_;  // By side: the most moves after which play went on.
};

}  // namespace

void check_ko(Session& session) {
  if (session.capabilities.probe) return KoCheck(session).run();
  session.give_up(
      fmt::format("the engine cannot be tested: its {} refuses no illegal move{}",
                  session.engine.called("play"),
                  session.options.spell ? "" : ", nor does is_legal, and genmove plays no stone"));
}

}  // namespace hoshi::detail::conform
