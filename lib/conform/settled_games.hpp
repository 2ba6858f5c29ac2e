// Games whose score needs no judgement: no stone is dead, and no move is left to gain a point.
#pragma once

#include <optional>

#include "conform/trial.hpp"
#include "core/random.hpp"
#include "hoshi/conform.hpp"

namespace hoshi::detail::conform {

/// The parts from which any rules make the score of a game, each as Black's minus White's.
struct ScoreParts {
  int stones = 0;
  int surrounded = 0;  ///< The empty points that reach one colour.
  int in_seki = 0;     ///< Those of them that groups in seki surround.
  int group_eyes = 0;  ///< Two for each other group.
  int prisoners = 0;
  int first_pass = 1;  ///< 1 if it is Black's, or -1.
  int handicap = 0;
  bool has_seki = false;
  bool has_captures = false;

  /// Black's lead before komi, under rules of which every part is known.
  double lead(const ScoringRules& rules) const;
};

/// Empty unless the line is settled: every stone is pass-alive (Benson) and every empty point is in
/// a real eye, or it ends on the board of seki_game(). White's first and last moves must be stones.
/// Then the AGA's pass stones give the area count, and no opening looks like a handicap.
std::optional<ScoreParts> settled_score(const MoveSequence& line);

/// A settled playout from `start`, if one is found. Its eyes are single points.
std::optional<MoveSequence> settled_playout(const MoveSequence& start, Random& random);

/// The last board of a settled game, with larger eyes, played out without a capture.
MoveSequence with_larger_eyes(const MoveSequence& settled, Random& random);

/// A game that ends in a seki, on a board of at least 7×7: two groups with one eye each, and
/// between them one without. `variant` is as for variant_of().
MoveSequence seki_game(BoardSize size, int variant);
/// Returns a settled game in which two groups live against one, which shows a group tax.
MoveSequence three_group_game(BoardSize size, int variant);

}  // namespace hoshi::detail::conform
