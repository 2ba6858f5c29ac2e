// Collects an engine's answers, and infers from them the rules that it follows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conform/causes.hpp"
#include "conform/session.hpp"

namespace hoshi::detail::conform {

/// Sums up the answers, in memory that stops growing with the number of games.
class Evidence {
 public:
  explicit Evidence(const ConformOptions& given) : given_(given) {}

  void add(const Trial& trial);

  /// The rules that agree with those given and fit the answers best, the strictest first. There is
  /// more than one if no answer tells them apart.
  std::vector<Diagnosis> diagnoses() const;

  /// The name of what is wrong with an answer, such as "accepts-ko", if anything is.
  std::optional<std::string> fault_kind(const Observation& seen, const Diagnosis& diagnosis) const;
  /// Returns the answers that are faults, by their kind.
  Findings faults(const Diagnosis& diagnosis) const;

  /// Whether the engine has said anything of a move on which rules disagree.
  bool is_conclusive() const;
  /// Whether the engine has ended a game at a repetition.
  bool has_ended_a_game() const { return has_ended_a_game_; }
  /// The longest cycle that the engine would not close by a move other than a suicide, or 0.
  int longest_cycle_refused() const { return longest_cycle_refused_; }

 private:
  const ConformOptions& given_;
  bool has_ended_a_game_ = false;
  Observations observations_;
  int longest_cycle_refused_ = 0;
};

}  // namespace hoshi::detail::conform
