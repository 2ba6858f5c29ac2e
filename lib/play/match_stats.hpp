// What the games of a match say about the two programs.
#pragma once

#include <span>

#include "core/wilson.hpp"
#include "play/match.hpp"

namespace hoshi::detail::gtp {

struct MatchStats {
  ByColor<int> wins_by_color;
  ByColor<int> first_wins;  ///< The first program's, with each colour.
  int wins = 0;             ///< These two are the first program's too.
  int losses = 0;
  int draws = 0;
  int voids = 0;
  int distinct = 0;  ///< The games, without those that repeat another.

  /// A draw counts half, and void games are left out. All three are NaN without a game.
  double win_rate = 0;
  /// Only as narrow as the distinct games make it: a repeat is no new evidence.
  Interval interval{};
};

MatchStats match_stats(std::span<const MatchGame> games);

/// The difference in rating at which the stronger side expects this win rate. Infinite at 0 and 1.
double elo(double win_rate);

}  // namespace hoshi::detail::gtp
