// Explains an engine's wrong answers by the few mistakes that programs make in their ko rules.
#pragma once

#include <array>
#include <compare>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conform/sampling.hpp"
#include "conform/trial.hpp"

namespace hoshi::detail::conform {

/// An answer, with all that a cause needs to know of the move that was asked about.
struct Observation {
  /// The way back to the latest position that a ko rule forbids the move to repeat.
  struct Cycle {
    int position = 0;  ///< The number of moves before the cycle.
    int moves = 0;
    int stones = 0;
    bool has_suicide = false;
    bool follows_pass = false;

    friend bool operator==(const Cycle&, const Cycle&) = default;
    friend auto operator<=>(const Cycle&, const Cycle&) = default;
  };

  CaseCategory category;
  Answer answer = Answer::none;
  bool is_on_suicide_point = false;  ///< Whether the move before was a one-stone suicide there.
  std::array<Cycle, ko::all_ko_rules.size()> cycles{};

  static Observation of(const JudgedCase& ko_case, Answer answer);

  std::optional<Verdict> verdict(MoveRules rules) const { return category.verdicts[rules.index()]; }
  /// Whether the engine allowed what `rules` forbid, or the reverse.
  bool departs_from(MoveRules rules) const;

  friend bool operator==(const Observation&, const Observation&) = default;
  friend auto operator<=>(const Observation&, const Observation&) = default;
};

using Observations = std::map<Observation, Finding>;

/// Whether a mistake reverses the verdict on a move. It is `maybe` where that depends on details.
enum class Effect : std::uint8_t { none, maybe, sure };

struct Cause {
  std::string kind;  ///< The name of the fault; empty to name it by its symptom.
  std::string text;
  std::function<Effect(const Observation&)> effect;
  std::optional<int> history;  ///< The size of the history, if that is the trouble.
};

/// The rules that an engine means to follow, and why it departs from them.
struct Diagnosis {
  MoveRules rules;
  std::vector<Cause> causes;

  /// Tests each known mistake against all the answers, and takes those that fit, the one that
  /// explains most first. If `is_ko_given`, to follow another ko rule is such a mistake.
  static Diagnosis of(const Observations& observations, MoveRules rules, bool is_ko_given);

  /// The cause of a departure, or null.
  const Cause* cause_of(const Observation& observation) const;
};

}  // namespace hoshi::detail::conform
