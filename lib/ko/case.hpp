// A sequence of moves, with the verdict of every ko and suicide rule on its last move.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "hoshi/ko_cases.hpp"
#include "hoshi/rules.hpp"
#include "ko/move_sequence.hpp"

namespace hoshi::detail::ko {

/// The options that decide whether a move is legal.
struct MoveRules {
  KoRule ko = KoRule::positional;
  SuicideRule suicide = SuicideRule::forbidden;
  bool basic_ko = true;

  static constexpr int count = 24;
  static constexpr MoveRules at(int index) {
    return {static_cast<KoRule>(index % 4), static_cast<SuicideRule>(index / 4 % 3), index < 12};
  }

  constexpr Rules to_rules() const { return {.ko = ko, .suicide = suicide, .basic_ko = basic_ko}; }
  /// The inverse of at().
  constexpr int index() const {
    return (basic_ko ? 0 : 12) + 4 * static_cast<int>(suicide) + static_cast<int>(ko);
  }

  friend constexpr bool operator==(MoveRules, MoveRules) = default;
};

inline constexpr std::array all_ko_rules{KoRule::simple, KoRule::positional, KoRule::situational,
                                         KoRule::natural_situational};

/// The twelve pairs of a ko rule and a suicide rule, with basic ko.
inline constexpr auto all_move_rules = [] {
  std::array<MoveRules, 12> all{};
  for (int index = 0; index < 12; ++index) all[index] = MoveRules::at(index);
  return all;
}();

constexpr bool is_superko(KoKind kind) { return kind < KoKind::simple_ko; }

struct KoClass {
  KoKind kind = KoKind::other;
  /// The moves since the repeated board last stood, with the last one; 0 for a new board.
  int cycle_length = 0;
  /// Among the moves of the cycle, or else among those that make the kind.
  int passes = 0;
  int suicides = 0;

  friend bool operator==(const KoClass&, const KoClass&) = default;
};

struct JudgedCase {
  MoveSequence line;
  /// The verdicts by MoveRules::index(). One is empty if its rules forbid an earlier move.
  std::array<std::optional<Verdict>, MoveRules::count> verdicts;
  KoClass classification;
  /// The number of moves before the repeated board first appears. They only prepare the position:
  /// restarted(line, prefix_length) is the same case with that board as its setup.
  int prefix_length = 0;
  /// By KoRule: the moves since the latest position that the rule forbids the last move to repeat,
  /// or 0. That may be an earlier one than the classification counts from.
  std::array<int, all_ko_rules.size()> forbidden_cycle{};

  std::optional<Verdict> verdict(MoveRules rules) const { return verdicts[rules.index()]; }
  const Move& last_move() const { return line.moves.back(); }
};

/// Judges and classifies the last move of any line, on the fast board. There is no case if the line
/// has no move, if its setup is no position, or if all rules forbid one of its earlier moves.
std::optional<JudgedCase> judge(MoveSequence line);

/// One line, such as "eternal-life: a cycle of 4 moves; superko under positional, situational".
std::string describe(const JudgedCase& ko_case);

}  // namespace hoshi::detail::ko
