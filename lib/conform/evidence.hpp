// Collects an engine's answers, and infers from them the rules that it follows.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conform/conform.hpp"
#include "conform/sampling.hpp"

namespace hoshi::detail::conform {

/// Its size does not grow with the number of games.
class Evidence {
 public:
  explicit Evidence(const Options& given) : given_(given) {}

  void add(const Outcome& outcome);

  /// The name of what is wrong with an answer under `rules`, such as "accepts-ko", if anything is.
  std::optional<std::string> fault_kind(const CaseCategory& category, const Outcome& outcome,
                                        MoveRules rules) const;

  /// The rules that agree with those given and fit the answers best, the strictest first. There is
  /// more than one if no answer tells them apart.
  std::vector<MoveRules> nearest_rules() const;

  /// By fault_kind().
  std::map<std::string, Finding> faults(MoveRules rules) const;

  /// Whether it has said anything of a move on which rules disagree.
  bool is_conclusive() const;
  /// Whether it has ended a game at a repetition.
  bool has_ended_a_game() const { return has_ended_a_game_; }
  /// The longest cycle that it would not close by a move other than a suicide, or 0.
  int longest_cycle_refused() const { return longest_cycle_refused_; }

 private:
  double distance(MoveRules rules, bool of_suicides) const;

  const Options& given_;
  bool has_ended_a_game_ = false;
  std::map<CaseCategory, std::map<Answer, Finding>> findings_;
  int longest_cycle_refused_ = 0;
};

}  // namespace hoshi::detail::conform
