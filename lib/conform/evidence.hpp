// Collects an engine's answers, and infers from them the rules that it follows.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conform/sampling.hpp"
#include "conform/trial.hpp"

namespace hoshi::detail::conform {

/// Sums up the answers, in memory that does not grow with the number of games.
class Evidence {
 public:
  explicit Evidence(const ConformOptions& given) : given_(given) {}

  void add(const Trial& trial);

  /// The name of what is wrong with an answer under `rules`, such as "accepts-ko", if anything is.
  std::optional<std::string> fault_kind(const CaseCategory& category, const Trial& trial,
                                        MoveRules rules) const;

  /// The rules that agree with those given and fit the answers best, the strictest first. There is
  /// more than one if no answer tells them apart.
  std::vector<MoveRules> nearest_rules() const;

  /// Returns the answers that are wrong under `rules`, by their fault_kind().
  std::map<std::string, Finding> faults(MoveRules rules) const;

  /// Whether the engine has said anything of a move on which rules disagree.
  bool is_conclusive() const;
  /// Whether the engine has ended a game at a repetition.
  bool has_ended_a_game() const { return has_ended_a_game_; }
  /// The longest cycle that the engine would not close by a move other than a suicide, or 0.
  int longest_cycle_refused() const { return longest_cycle_refused_; }

 private:
  double distance(MoveRules rules, bool of_suicides) const;

  const ConformOptions& given_;
  bool has_ended_a_game_ = false;
  std::map<CaseCategory, std::map<Answer, Finding>> findings_;
  int longest_cycle_refused_ = 0;
};

}  // namespace hoshi::detail::conform
