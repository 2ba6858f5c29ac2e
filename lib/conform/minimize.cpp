#include "conform/minimize.hpp"

#include <algorithm>
#include <utility>

#include "conform/sampling.hpp"
#include "ko/shrink.hpp"

namespace hoshi::detail::conform {
namespace {

/// An engine that chooses its moves at random gets this many chances to repeat a fault.
constexpr int genmove_tries = 4;
/// A hang is shrunk for this many timeouts, whatever time is left: each step must wait for it.
constexpr int timeouts_to_shrink_a_hang = 6;

/// A game that is far longer than those that are drawn goes wrong because of its length.
constexpr std::size_t longest_game_to_shrink = 2 * max_case_moves;

class Minimizer {
 public:
  Minimizer(Session& session, const Replay& replay, Trial example)
      : session_(session), replay_(replay), example_(std::move(example)) {}

  /// The smallest line found that ends in the same answer.
  JudgedCase shrunk(JudgedCase start, const os::Deadline& deadline) {
    const auto still_fails = [&](const JudgedCase& smaller) {
      return !session_.is_stopped() && !deadline.has_passed() &&
             can_run(session_.engine, session_.capabilities, smaller.line) && repeat(smaller);
    };
    if (start.line.moves.size() > longest_game_to_shrink) return start;
    session_.engine.shorten_timeout(example_.answer == Answer::hang);
    if (start.line.has_setup()) {
      std::optional<JudgedCase> plain = judge(ko::played_out(start.line));
      if (plain && still_fails(*plain)) start = std::move(*plain);
    }
    const std::vector<int>& sides = session_.capabilities.sides;
    start = ko::shrink(start, still_fails,
                       {start.line.has_setup(), sides.empty() ? max_side : sides[0]});
    session_.engine.shorten_timeout(false);
    return start;
  }

  /// The trial of a line, if it is the same answer.
  std::optional<Trial> repeat(const JudgedCase& smaller) {
    for (int attempt = 0; attempt < (example_.probe == Probe::genmove ? genmove_tries : 1);
         ++attempt) {
      Trial trial = replay_(smaller, example_);
      if (trial.answer == example_.answer && trial.line == smaller.line) return trial;
    }
    return std::nullopt;
  }

 private:
  Session& session_;
  const Replay& replay_;
  Trial example_;
};

void reduce(Fault& fault, Session& session, const Replay& replay, os::Deadline deadline) {
  const std::optional<JudgedCase> original = judge(fault.example.line);
  // A line does not hold the move that such an engine was thinking about.
  const bool is_in_genmove =
      is_always_fault(fault.example.answer) && fault.example.probe == Probe::genmove;
  if (!original || is_in_genmove) return;
  const bool is_hang = fault.example.answer == Answer::hang;
  if (is_hang) deadline = os::Deadline(timeouts_to_shrink_a_hang * session.options.timeout);

  Minimizer minimizer(session, replay, fault.example);
  for (const JudgedCase& candidate : {minimizer.shrunk(*original, deadline), *original}) {
    if (session.is_stopped()) return;
    session.engine.stop();
    std::optional<Trial> again = minimizer.repeat(candidate);
    if (session.is_stopped()) return;
    fault.is_reproduced = again.has_value();
    if (!again) continue;
    fault.example = std::move(*again);
    if (!fault.example.kind.empty()) fault.kind = fault.example.kind;
    return;
  }
}

}  // namespace

void report_faults(Session& session, Findings findings, const Replay& replay) {
  const os::Deadline deadline = session.time_to_shrink();
  std::vector<Fault>& faults = session.faults;
  auto remaining = static_cast<int>(findings.size());
  for (auto& [kind, finding] : findings) {
    Fault fault{std::move(finding), kind, session.check()};
    reduce(fault, session, replay, deadline.divided(remaining--));

    const auto same = std::ranges::find_if(faults, [&](const Fault& other) {
      return other.kind == fault.kind && other.check == fault.check;
    });
    if (same == faults.end()) {
      faults.push_back(std::move(fault));
      continue;
    }
    const auto rank = [](const Fault& one) {
      return std::pair(one.is_reproduced != true, one.example.line.moves.size());
    };
    const std::uint64_t games = same->games + fault.games;
    if (rank(fault) < rank(*same)) *same = std::move(fault);
    same->games = games;
  }
}

}  // namespace hoshi::detail::conform
