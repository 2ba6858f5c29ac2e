// A case of the ko lab: a line of play, and what every ko and suicide rule says of its last move.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "board/move_sequence.hpp"
#include "hoshi/detail/history.hpp"
#include "hoshi/rules.hpp"

namespace hoshi::detail::ko {

/// The options that decide whether a move is legal.
struct MoveRules {
  KoRule ko = KoRule::positional;
  SuicideRule suicide = SuicideRule::forbidden;

  /// The place in all_move_rules.
  constexpr int index() const { return 4 * static_cast<int>(suicide) + static_cast<int>(ko); }

  friend constexpr bool operator==(MoveRules, MoveRules) = default;
};

inline constexpr std::array all_ko_rules{KoRule::simple, KoRule::positional, KoRule::situational,
                                         KoRule::natural_situational};

inline constexpr auto all_move_rules = [] {
  std::array<MoveRules, 12> all{};
  for (int index = 0; index < 12; ++index) {
    all[index] = {static_cast<KoRule>(index % 4), static_cast<SuicideRule>(index / 4)};
  }
  return all;
}();

/// What the last move of a line is.
enum class KoKind : std::uint8_t {
  // It repeats a board, and some superko rule bars it.
  sending_two_returning_one,
  eternal_life,
  triple_ko,
  multiple_ko,           ///< Any other cycle of ko captures in two or more kos.
  ko_after_passes,       ///< One ko, retaken when only passes came between.
  cycle,                 ///< Any other cycle without suicide.
  suicide_cycle,         ///< A cycle of two or more moves with a suicide in it.
  single_stone_suicide,  ///< It leaves the board as it is.
  // Every ko rule gives it the same verdict.
  simple_ko,        ///< A ko retaken at once.
  ko_after_threat,  ///< A ko retaken two moves later, on a new board.
  ko_filled,        ///< The taker of a ko fills it.
  recapture,        ///< It captures a stone that has just captured, as in a snapback.
  suicide,          ///< Two or more stones die and leave a new board.
  other,
};

constexpr bool is_superko(KoKind kind) { return kind < KoKind::simple_ko; }

/// Such as "eternal-life".
std::string_view name(KoKind kind);
/// Reads any name but "other".
Result<KoKind> parse_ko_kind(std::string_view text);

struct KoClass {
  KoKind kind = KoKind::other;
  /// The moves since the repeated board last stood, with the last one; 0 for a new board.
  int cycle_length = 0;
  /// Among the moves of the cycle, or else among those that make the kind.
  int passes = 0;
  int suicides = 0;

  friend bool operator==(const KoClass&, const KoClass&) = default;
};

struct KoCase {
  board::MoveSequence line;
  /// By MoveRules::index(). Empty where the rules forbid an earlier move.
  std::array<std::optional<Verdict>, all_move_rules.size()> verdicts;
  KoClass classification;
  /// How many moves only prepare the position: those up to the first time that the repeated board
  /// stood. restarted(line, opening) is the case with that board as its setup.
  int opening = 0;

  std::optional<Verdict> verdict(MoveRules rules) const { return verdicts[rules.index()]; }
  const Move& last_move() const { return line.moves.back(); }
};

/// Judges and classifies the last move of any line, on the fast board. There is no case if the line
/// has no move, if its setup is no position, or if all rules forbid one of its earlier moves.
std::optional<KoCase> judge(board::MoveSequence line, std::uint64_t hash_mask = board::whole_hash);

/// One line, such as "eternal-life: a cycle of 4 moves; superko under positional, situational".
std::string describe(const KoCase& ko_case);

}  // namespace hoshi::detail::ko
