#include "ko/engine_test/minimize.hpp"

#include <algorithm>
#include <utility>

#include "ko/cases/shrink.hpp"

namespace hoshi::detail::ko {
namespace {

/// An engine that chooses its moves at random gets this many chances to repeat a fault.
constexpr int genmove_tries = 4;

class Minimizer {
 public:
  Minimizer(const TestContext& context, const os::Deadline& deadline, const Outcome& example)
      : context_(context), deadline_(deadline), answer_(example.answer), probe_(example.probe) {}

  /// The smallest line found that ends in the same answer to a move with the same verdict.
  board::MoveSequence shrunk(const board::MoveSequence& line) {
    std::optional<JudgedCase> start = judge(line);
    if (!start) return line;
    const std::optional<Verdict> verdict = start->verdict(context_.rules);
    const auto predicate = [&](const JudgedCase& smaller) {
      return has_time() && smaller.verdict(context_.rules) == verdict &&
             can_run(context_.engine, context_.capabilities, smaller.line) &&
             repeat(smaller.line, deadline_);
    };
    if (line.has_setup()) {
      std::optional<JudgedCase> plain = judge(board::played_out(line));
      if (plain && predicate(*plain)) start = std::move(plain);
    }
    const int smallest_side =
        context_.capabilities.sides.empty() ? max_side : context_.capabilities.sides[0];
    return shrink(*start, predicate, {start->line.has_setup(), smallest_side}).line;
  }

  /// The outcome of a line, if it is the same fault.
  std::optional<Outcome> repeat(const board::MoveSequence& line,
                                const os::Deadline& deadline = os::Deadline()) {
    for (int attempt = 0; attempt < (probe_ == Probe::genmove ? genmove_tries : 1); ++attempt) {
      Outcome outcome = context_.engine.run(line, probe_, deadline);
      if (outcome.answer == answer_ && outcome.line == line) return outcome;
    }
    return std::nullopt;
  }

  bool is_cancelled() const { return context_.cancelled && context_.cancelled(); }
  bool has_time() const { return !is_cancelled() && !deadline_.has_passed(); }

 private:
  const TestContext& context_;
  os::Deadline deadline_;
  Answer answer_;
  Probe probe_;
};

void reduce(EngineFault& fault, const TestContext& context, const os::Deadline& deadline) {
  const board::MoveSequence line = fault.example.line;
  Minimizer minimizer(context, deadline, fault.example);
  // A line does not hold the move that such an engine was thinking about.
  const bool is_in_genmove =
      is_protocol_fault(fault.example.answer) && fault.example.probe == Probe::genmove;
  if (line.moves.empty() || is_in_genmove) return;

  for (const board::MoveSequence& candidate : {minimizer.shrunk(line), line}) {
    // Each look at a hang takes the whole timeout.
    if (fault.example.answer == Answer::hang && candidate == line && !minimizer.has_time()) return;
    if (minimizer.is_cancelled()) return;
    context.engine.stop();
    std::optional<Outcome> again = minimizer.repeat(candidate);
    if (minimizer.is_cancelled()) return;
    fault.is_reproduced = again.has_value();
    if (!again) continue;
    fault.example = std::move(*again);
    if (const std::optional<JudgedCase> ko_case = judge(candidate)) {
      fault.kind = fault_kind(CaseCategory::of(*ko_case), fault.example.answer, context.rules)
                       .value_or(fault.kind);
    }
    return;
  }
}

}  // namespace

std::vector<EngineFault> minimize(std::map<std::string, Finding> findings,
                                  const TestContext& context, const os::Deadline& deadline) {
  std::vector<EngineFault> faults;
  auto remaining = static_cast<int>(findings.size());
  for (auto& [kind, finding] : findings) {
    EngineFault fault{std::move(finding), kind};
    reduce(fault, context, deadline.divided(remaining--));

    const auto same = std::ranges::find(faults, fault.kind, &EngineFault::kind);
    if (same == faults.end()) {
      faults.push_back(std::move(fault));
      continue;
    }
    const auto rank = [](const EngineFault& one) {
      return std::pair(one.is_reproduced != true, one.example.line.moves.size());
    };
    const std::uint64_t games = same->games + fault.games;
    if (rank(fault) < rank(*same)) *same = std::move(fault);
    same->games = games;
  }
  return faults;
}

}  // namespace hoshi::detail::ko
