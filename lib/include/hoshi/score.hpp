#pragma once

#include <optional>
#include <string>

#include "hoshi/backend.hpp"
#include "hoshi/board.hpp"
#include "hoshi/game.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

/// A position to be counted.
struct Ending {
  BoardSize size;
  Stones stones;
  PointSet dead;  ///< The stones that are taken off before the count.
  /// The stones that each colour took during the game. Dead stones are not among them.
  ByColor<int> prisoners;
  /// The answers that each colour's cannon stones forced inside the opponent's area.
  ByColor<int> forced_answers;
  /// Who takes the button, under rules that have one.
  std::optional<Color> first_to_pass;
  /// Whether the game was played to its end under KataGo's rules. A group is then in seki if, and
  /// only if, it touches a neutral point or has a chain in atari.
  bool is_played_out = false;
  /// The number of stones that each colour played in KataGo's second cleanup phase, and those of
  /// them that stand on new points.
  ByColor<int> cleanup_moves;
  PointSet cleanup_stones;

  /// A board with its prisoners.
  static Ending of(const Board& board, const PointSet& dead = {});
  /// A game's board and prisoners, its first pass and, under prisoner counting, the forced answers.
  static Ending of(const Game& game, const PointSet& dead = {});
};

/// What the players agreed or did under prisoner counting. The other counts ignore it.
struct DunhuangOptions {
  bool win_only = false;  ///< No chips, and Black loses on equal prisoners.
  bool claimed = true;    ///< Whether the chips were claimed before the stones were put away.
  bool courtesy = false;  ///< At most two forced answers count for each invader.
};

struct ScoreOptions {
  Rules rules;
  std::optional<Komi> komi;  ///< Empty for the rule set's komi at this handicap.
  int handicap = 0;
  Backend backend = Backend::automatic;
  /// Counts as territory even the false eyes that must be filled, as some servers do.
  bool count_false_eyes = false;
  DunhuangOptions dunhuang;
};

/// The count of an ending, and its result.
struct Score {
  /// The points without a living stone that count for each colour.
  ByColor<PointSet> territory;
  /// Each colour's living stones and territory.
  ByColor<PointSet> owned;
  /// Points that one colour surrounds but that are no territory: those in seki, and the false eyes
  /// that must be filled. Both sets are empty under area counting without a tax.
  PointSet seki;
  PointSet false_eyes;
  /// The stones that each colour has taken, the dead ones included.
  ByColor<int> prisoners;
  /// Under prisoner counting or Tax::all, the territory that each colour's groups need for their
  /// two eyes.
  ByColor<int> eye_points;
  /// Under the courtesy limit, the points that each colour has back for answers beyond it.
  ByColor<int> courtesy;
  /// Each side's whole count; White's has komi and compensation in it, and either's the button.
  ByColor<double> points;
  /// Black's points minus White's.
  double margin = 0;
  /// Empty for a draw. At a margin of 0 it is the side that the rules give the tie to.
  std::optional<Color> winner;
  /// The points that each colour has back for its stones of KataGo's second cleanup phase.
  ByColor<int> cleanup;
  /// The chips that the winner gets under prisoner counting.
  int chips = 0;

  friend bool operator==(const Score&, const Score&) = default;
};

/// Counts an ending by the rules; docs/reference/scoring.md defines each count. Fails for a stone
/// off the board, two stones on one point, a dead stone that is not there, or impossible numbers.
Result<Score> score(const Ending& ending, const ScoreOptions& options = {});

/// "B+3.5", "W+0.5" or "0"; "B+0" or "W+0" where the rules award a tie.
std::string result_text(const Score& score);

/// The count step by step, as it is done at the board, in lines of UTF-8. The Chinese count takes
/// one colour, `counted`; the others take both. Fails as score() does.
Result<std::string> explain_score(const Ending& ending, const ScoreOptions& options = {},
                                  Color counted = Color::black);

}  // namespace hoshi
