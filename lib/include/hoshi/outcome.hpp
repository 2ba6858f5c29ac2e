// Who has won a game. Playouts, searches, the environment and matches all ask here.
#pragma once

#include <optional>

#include "hoshi/color.hpp"
#include "hoshi/point.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

/// The number of moves after which a playout or a game of self-play is capped.
constexpr int move_cap(BoardSize size) { return 3 * size.points(); }

/// Whether a game has no result. It `is_capped` if it was broken off before the players ended it.
constexpr bool is_void(const Rules& rules, bool is_capped) {
  return is_capped && (rules.cycles_are_void || (rules.katago && rules.ko == KoRule::simple));
}

/// Returns who wins at a margin of 0, or nothing for a draw. Black's right to the ties is half a
/// point of the even komi, so where White gets a point for each handicap stone, the ties are
/// White's instead.
constexpr std::optional<Color> winner_of_tie(const Rules& rules, int handicap) {
  if (rules.tie == Tie::draw) return std::nullopt;
  const bool is_compensated = compensation_points(rules.compensation, handicap) > 0;
  return rules.tie == Tie::black && !is_compensated ? Color::black : Color::white;
}

struct Outcome {
  std::optional<Color> winner;  ///< Empty for a draw and for a void game.
  bool is_void = false;

  /// 1 if `color` has won, -1 if it has lost, and otherwise 0.
  constexpr int value_for(Color color) const { return !winner ? 0 : winner == color ? 1 : -1; }

  friend constexpr bool operator==(const Outcome&, const Outcome&) = default;
};

/// The outcome of a game whose count gives Black `margin` points more than White, komi included.
constexpr Outcome outcome_of(const Rules& rules, int handicap, double margin,
                             bool is_capped = false) {
  if (is_void(rules, is_capped)) return {std::nullopt, true};
  if (margin != 0) return {margin > 0 ? Color::black : Color::white};
  return {winner_of_tie(rules, handicap)};
}

}  // namespace hoshi
