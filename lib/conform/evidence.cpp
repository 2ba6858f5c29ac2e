#include "conform/evidence.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace hoshi::detail::conform {
namespace {

/// Beyond this many, an answer is counted with an earlier one of its category.
constexpr std::size_t most_observations = 3'000;

/// Bugs show in long cycles and round passes, so the short and plain ones say most about the rule
/// that an engine means to follow. Rules are compared only on lines that all of them can reach.
double weight(const CaseCategory& category) {
  if (std::ranges::count(category.verdicts, std::optional<Verdict>()) > 0) return 0;
  // An odd cycle that situational superko bars hides a longer one, to an earlier time of the board.
  const bool hides_longer =
      category.length % 2 == 1 &&
      category.verdicts[MoveRules{KoRule::situational, SuicideRule::any}.index()] ==
          Verdict::superko;
  const int length = std::max(category.length, 2) * (hides_longer ? 2 : 1);
  return (category.has_passes ? 0.25 : 1.0) / (length * length * length);
}

/// The weight of the departures that have no cause, the number of causes, and the games of those
/// departures. Less is better.
using Mismatch = std::tuple<double, std::size_t, std::uint64_t>;

Mismatch mismatch(const Diagnosis& diagnosis, const Observations& observations) {
  double weighted = 0;
  std::uint64_t games = 0;
  for (const auto& [seen, finding] : observations) {
    if (!seen.departs_from(diagnosis.rules) || diagnosis.cause_of(seen) != nullptr) continue;
    weighted += weight(seen.category) * static_cast<double>(finding.games);
    games += finding.games;
  }
  return {weighted, diagnosis.causes.size(), games};
}

std::string refused_kind(const CaseCategory& category) {
  if (category.ends_in_suicide) return "suicide";
  if (category.kind == KoKind::other) return "legal-move";
  const bool is_named = !ko::is_superko(category.kind) || category.kind == KoKind::ko_after_passes;
  return is_named ? std::string(name(category.kind)) : "repetition";
}

}  // namespace

void Evidence::add(const Trial& trial) {
  const std::optional<JudgedCase> ko_case = judge(trial.line);
  const Observation seen =
      ko_case ? Observation::of(*ko_case, trial.answer) : Observation{.answer = trial.answer};
  auto place = observations_.lower_bound({seen.category, seen.answer});
  const bool has_like = place != observations_.end() && place->first.category == seen.category &&
                        place->first.answer == seen.answer;
  if (has_like && observations_.size() >= most_observations && !observations_.contains(seen)) {
    ++place->second.games;
  } else {
    observations_[seen].add(trial);
  }
  has_ended_a_game_ |= trial.answer == Answer::ended && seen.category.length > 0;
  if (ko_case && is_refusal(trial.answer) && !seen.category.ends_in_suicide) {
    longest_cycle_refused_ = std::max(longest_cycle_refused_, ko_case->classification.cycle_length);
  }
}

std::vector<Diagnosis> Evidence::diagnoses() const {
  using enum KoRule;
  using enum SuicideRule;
  const auto diagnose = [&](MoveRules rules) {
    return Diagnosis::of(observations_, rules, given_.ko.has_value());
  };
  std::map<Mismatch, std::vector<Diagnosis>> ranked;
  for (const KoRule ko_rule : {positional, situational, natural_situational, simple}) {
    for (const SuicideRule suicide_rule : {forbidden, multi_stone, any}) {
      if (given_.ko.value_or(ko_rule) != ko_rule ||
          given_.suicide.value_or(suicide_rule) != suicide_rule)
        continue;
      Diagnosis diagnosis = diagnose({ko_rule, suicide_rule, given_.basic_ko.value_or(true)});
      ranked[mismatch(diagnosis, observations_)].push_back(std::move(diagnosis));
    }
  }
  auto& [least, nearest] = *ranked.begin();
  // Natural situational is the only superko rule that leaves a retake for basic ko to forbid.
  for (Diagnosis& diagnosis : nearest) {
    if (given_.basic_ko || diagnosis.rules.ko != natural_situational) continue;
    Diagnosis alone = diagnose({natural_situational, diagnosis.rules.suicide, false});
    if (mismatch(alone, observations_) < least) diagnosis = std::move(alone);
  }
  return std::move(nearest);
}

std::optional<std::string> Evidence::fault_kind(const Observation& seen,
                                                const Diagnosis& diagnosis) const {
  const std::optional<Verdict> verdict = seen.verdict(diagnosis.rules);
  if (!verdict || seen.answer == Answer::avoided) return std::nullopt;
  if (const Cause* cause = diagnosis.cause_of(seen); cause != nullptr && !cause->kind.empty())
    return cause->kind;
  const bool is_legal = verdict == Verdict::legal;
  const bool must_end = verdict == Verdict::superko && given_.repetition_ends_game == true;
  if (seen.answer == Answer::refused && (is_legal || must_end))
    return "refuses-" + refused_kind(seen.category);
  if (seen.answer == Answer::ended && is_legal) return "ends-game-early";
  const bool may_end = seen.category.length > 0 && given_.repetition_ends_game != false;
  if (!is_legal && (seen.answer == Answer::accepted || (seen.answer == Answer::ended && !may_end)))
    return "accepts-" + std::string(verdict == Verdict::superko ? "repetition" : name(*verdict));
  return std::nullopt;
}

Findings Evidence::faults(const Diagnosis& diagnosis) const {
  Findings by_kind;
  for (const auto& [seen, finding] : observations_) {
    const std::optional<std::string> kind =
        is_always_fault(seen.answer) ? finding.example.kind : fault_kind(seen, diagnosis);
    if (kind) by_kind[*kind].add(finding.example, finding.games);
  }
  return by_kind;
}

bool Evidence::is_conclusive() const {
  return std::ranges::any_of(observations_, [](const auto& entry) {
    const Observation& seen = entry.first;
    return ko::is_superko(seen.category.kind) &&
           (seen.answer == Answer::accepted || is_refusal(seen.answer));
  });
}

}  // namespace hoshi::detail::conform
