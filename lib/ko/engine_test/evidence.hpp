// Collects an engine's answers, and infers from them the rules that it follows.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "ko/engine_test/engine_under_test.hpp"
#include "ko/engine_test/sampling.hpp"

namespace hoshi::detail::ko {

/// Games that ended in the same way, and the shortest of them.
struct Finding {
  std::uint64_t games = 0;
  Outcome example;

  void add(const Outcome& outcome, std::uint64_t count = 1);
};

/// The name of what is wrong with an answer under `rules`, such as "accepts-ko", if anything is.
std::optional<std::string> fault_kind(const CaseCategory& category, Answer answer, MoveRules rules);

/// Its size does not grow with the number of games.
class Evidence {
 public:
  void add(const Outcome& outcome);

  /// The rules that agree with those given and fit the answers best, the strictest first. There is
  /// more than one if no answer tells them apart.
  std::vector<MoveRules> nearest_rules(std::optional<KoRule> ko,
                                       std::optional<SuicideRule> suicide) const;

  /// By fault_kind().
  std::map<std::string, Finding> faults(MoveRules rules) const;

  /// Whether it has said anything of a move on which rules disagree.
  bool is_conclusive() const;
  /// The longest cycle that it would not close by a move other than a suicide, or 0.
  int longest_cycle_refused() const { return longest_cycle_refused_; }

 private:
  double distance(MoveRules rules, bool of_suicides) const;

  std::map<CaseCategory, std::map<Answer, Finding>> findings_;
  int longest_cycle_refused_ = 0;
};

}  // namespace hoshi::detail::ko
