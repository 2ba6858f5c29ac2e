#pragma once

#include <cstdint>
#include <string_view>

#include "hoshi/komi.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

/// Which repetitions a stone may not make. Under Rules::basic_ko, each also bars retaking a
/// single-stone ko at once.
enum class KoRule : std::uint8_t {
  simple,               ///< Only the basic ko rule applies.
  positional,           ///< Any earlier board.
  situational,          ///< An earlier board with the same player to move.
  natural_situational,  ///< As situational, except a situation that only a pass created.
};

enum class SuicideRule : std::uint8_t { forbidden, multi_stone, any };

enum class Counting : std::uint8_t { area, territory, prisoners };

/// The points that White gets for N handicap stones, from two stones up. As on OGS, `n_from_one`
/// also gives a point in the no-komi game.
enum class Compensation : std::uint8_t { none, n, n_minus_one, n_from_one };

/// Who wins at a score of 0.
enum class Tie : std::uint8_t { draw, black, white };

/// The surrounded points that do not count, as KataGo names the choices.
enum class Tax : std::uint8_t {
  by_counting,  ///< `none` under area counting, and otherwise `seki`.
  none,         ///< Every surrounded point counts.
  seki,         ///< The points that groups in seki surround do not count.
  all,          ///< As `seki`, and every other group loses two points.
};

enum class RuleSet : std::uint8_t {
  chinese,
  tromp_taylor,
  aga,
  new_zealand,
  ing,
  japanese,
  korean,
  dunhuang,
};

/// The options that make up a rule set. The defaults are the Chinese rules.
struct Rules {
  RuleSet set = RuleSet::chinese;  ///< The set that these options started from.
  KoRule ko = KoRule::positional;
  SuicideRule suicide = SuicideRule::forbidden;
  Counting counting = Counting::area;
  Compensation compensation = Compensation::n;
  Tie tie = Tie::draw;
  bool cycles_are_void = false;  ///< A game that never ends has no result.

  // Playouts, rollouts and the environment refuse these. Everything else follows them.
  Tax tax = Tax::by_counting;
  /// The first player to pass gets half a point. That pass does not count towards the end of the
  /// game, and superko forgets the positions before it.
  bool button = false;
  /// Whether a ko may not be retaken at once even where `ko` itself would allow it.
  bool basic_ko = true;
  /// Whether a stone that superko would forbid is legal instead, and ends the game.
  bool repetition_ends_game = false;

  /// Whether a game ends and is counted as in KataGo. An endless cycle under simple ko then has no
  /// result, and under territory counting two passes begin the cleanup phases.
  bool katago = false;
  /// KataGo's friendlyPassOk: under area counting, dead stones need not be captured.
  bool friendly_pass = false;

  static Rules of(RuleSet set);

  /// Whether play after two passes is cleanup, in which superko does not apply.
  constexpr bool has_cleanup_phases() const { return katago && counting == Counting::territory; }

  friend bool operator==(const Rules&, const Rules&) = default;
};

/// The komi of a rule set. Any `handicap` above 0, the no-komi game too, lowers it.
Komi default_komi(RuleSet set, int handicap);

/// The points that White gets for the handicap stones, beside komi.
constexpr int compensation_points(Compensation compensation, int handicap) {
  if (compensation == Compensation::n_from_one) return handicap;
  if (handicap < 2 || compensation == Compensation::none) return 0;
  return compensation == Compensation::n ? handicap : handicap - 1;
}

/// `legal`, or the first fault of a move in the order given here.
enum class Verdict : std::uint8_t { legal, off_board, occupied, suicide, ko, superko };

/// The names that the command line uses, such as "natural-situational".
std::string_view name(KoRule rule);
std::string_view name(SuicideRule rule);
std::string_view name(RuleSet set);
std::string_view name(Verdict verdict);
std::string_view name(Tax tax);
std::string_view name(Compensation compensation);

Result<KoRule> parse_ko_rule(std::string_view text);
Result<SuicideRule> parse_suicide_rule(std::string_view text);
Result<RuleSet> parse_rule_set(std::string_view text);
Result<Tax> parse_tax(std::string_view text);
Result<Compensation> parse_compensation(std::string_view text);

}  // namespace hoshi
