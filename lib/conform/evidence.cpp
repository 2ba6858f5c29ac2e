#include "conform/evidence.hpp"

#include <algorithm>
#include <tuple>

namespace hoshi::detail::conform {
namespace {

/// To end the game at a move is one way to enforce a rule against it.
bool is_refusal(Answer answer) {
  return answer == Answer::ended || answer == Answer::refused || answer == Answer::avoided ||
         answer == Answer::contradiction;
}

/// Whether every rule allows the moves before the last, so that all can be compared on it.
bool is_common(const CaseCategory& category) {
  return std::ranges::count(category.verdicts, std::optional<Verdict>()) == 0;
}

/// Bugs show in long cycles and round passes, so the short and plain ones say most about the rule
/// that an engine means to follow.
double weight(const CaseCategory& category) {
  // An odd cycle that situational superko bars hides a longer one, to an earlier time of the board.
  const bool hides_longer =
      category.length % 2 == 1 && category.length <= 8 &&
      category.verdicts[MoveRules{KoRule::situational, SuicideRule::any}.index()] ==
          Verdict::superko;
  const int length = std::max(category.length, 2) * (hides_longer ? 2 : 1);
  return (category.has_passes ? 0.25 : 1.0) / (length * length * length);
}

std::string accepted_kind(const CaseCategory& category, Verdict verdict, KoRule rule) {
  if (verdict != Verdict::superko) return std::string(name(verdict));
  if (category.ends_in_suicide) return "suicide-repetition";
  if (category.has_setup) return "setup-repetition";
  if (category.is_long[static_cast<int>(rule)]) return "long-repetition";
  return category.has_passes ? "repetition-across-pass" : "repetition";
}

std::string refused_kind(const CaseCategory& category) {
  if (category.ends_in_suicide) return "suicide";
  if (category.kind == KoKind::other) return "legal-move";
  const bool is_named = !ko::is_superko(category.kind) || category.kind == KoKind::ko_after_passes;
  return is_named ? std::string(name(category.kind)) : "repetition";
}

}  // namespace

std::optional<std::string> Evidence::fault_kind(const CaseCategory& category, const Trial& trial,
                                                MoveRules rules) const {
  if (is_always_fault(trial.answer)) return trial.kind;
  const std::optional<Verdict> verdict = category.verdicts[rules.index()];
  if (!verdict) return std::nullopt;
  const bool is_legal = verdict == Verdict::legal;
  const bool must_end = verdict == Verdict::superko && given_.repetition_ends_game == true;
  if (trial.answer == Answer::refused && (is_legal || must_end))
    return "refuses-" + refused_kind(category);
  if (trial.answer == Answer::ended && is_legal) return "ends-game-early";
  const bool may_end = category.length > 0 && given_.repetition_ends_game != false;
  if (!is_legal &&
      (trial.answer == Answer::accepted || (trial.answer == Answer::ended && !may_end))) {
    return "accepts-" + accepted_kind(category, *verdict, rules.ko);
  }
  return std::nullopt;
}

void Evidence::add(const Trial& trial) {
  const std::optional<JudgedCase> ko_case = judge(trial.line);
  const CaseCategory category = ko_case ? CaseCategory::of(*ko_case) : CaseCategory();
  findings_[category][trial.answer].add(trial);
  has_ended_a_game_ |= trial.answer == Answer::ended && category.length > 0;
  if (ko_case && is_refusal(trial.answer) && !category.ends_in_suicide) {
    longest_cycle_refused_ = std::max(longest_cycle_refused_, ko_case->classification.cycle_length);
  }
}

/// The share of wrong answers in each category, summed by weight.
double Evidence::distance(MoveRules rules, bool of_suicides) const {
  double sum = 0;
  for (const auto& [category, by_answer] : findings_) {
    if (!is_common(category) || category.has_setup || category.ends_in_suicide != of_suicides)
      continue;
    const bool is_legal = category.verdicts[rules.index()] == Verdict::legal;
    std::uint64_t all = 0;
    std::uint64_t wrong = 0;
    for (const auto& [answer, finding] : by_answer) {
      if (answer != Answer::accepted && !is_refusal(answer)) continue;
      all += finding.games;
      if (is_legal == is_refusal(answer)) wrong += finding.games;
    }
    if (wrong > 0) sum += weight(category) * static_cast<double>(wrong) / static_cast<double>(all);
  }
  return sum;
}

std::vector<MoveRules> Evidence::nearest_rules() const {
  using enum KoRule;
  using enum SuicideRule;
  // Suicides are judged last, since engines often let them bypass the ko rule.
  const auto mismatch = [&](MoveRules rules) {
    std::uint64_t wrong = 0;
    for (const auto& [kind, finding] : faults(rules)) wrong += finding.games;
    return std::tuple(distance(rules, false), distance(rules, true), wrong);
  };
  std::map<std::tuple<double, double, std::uint64_t>, std::vector<MoveRules>> by_mismatch;
  for (const KoRule ko_rule : {positional, situational, natural_situational, simple}) {
    for (const SuicideRule suicide_rule : {forbidden, multi_stone, any}) {
      if (given_.ko.value_or(ko_rule) != ko_rule ||
          given_.suicide.value_or(suicide_rule) != suicide_rule)
        continue;
      const MoveRules rules{ko_rule, suicide_rule, given_.basic_ko.value_or(true)};
      by_mismatch[mismatch(rules)].push_back(rules);
    }
  }
  std::vector<MoveRules> nearest = by_mismatch.begin()->second;
  // Natural situational is the only superko rule that leaves a retake for basic ko to forbid.
  for (MoveRules& rules : nearest) {
    const MoveRules alone{rules.ko, rules.suicide, false};
    if (!given_.basic_ko && rules.ko == natural_situational && mismatch(alone) < mismatch(rules))
      rules = alone;
  }
  // Positional superko bars a one-stone suicide anyway. An engine that accepts one means `any`.
  std::ranges::stable_sort(nearest, {}, [&](MoveRules rules) {
    return distance({simple, rules.suicide}, true);
  });
  return nearest;
}

std::map<std::string, Finding> Evidence::faults(MoveRules rules) const {
  std::map<std::string, Finding> by_kind;
  for (const auto& [category, by_answer] : findings_) {
    for (const auto& [answer, finding] : by_answer) {
      if (const auto kind = fault_kind(category, finding.example, rules)) {
        by_kind[*kind].add(finding.example, finding.games);
      }
    }
  }
  return by_kind;
}

bool Evidence::is_conclusive() const {
  return std::ranges::any_of(findings_, [](const auto& entry) {
    const auto& [category, by_answer] = entry;
    const auto has_judged = [](const auto& answered) {
      return answered.first == Answer::accepted || is_refusal(answered.first);
    };
    return ko::is_superko(category.kind) && std::ranges::any_of(by_answer, has_judged);
  });
}

}  // namespace hoshi::detail::conform
