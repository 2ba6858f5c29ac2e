#include "gtp/match_stats.hpp"

#include <cmath>
#include <unordered_set>

namespace hoshi::detail::gtp {

MatchStats match_stats(std::span<const MatchGame> games) {
  MatchStats standing;
  std::unordered_set<std::uint64_t> seen;
  int evidence = 0;
  for (const MatchGame& game : games) {
    if (seen.insert(game.fingerprint).second && !game.is_void) ++evidence;
    if (!game.winner) {
      ++(game.is_void ? standing.voids : standing.draws);
      continue;
    }
    ++standing.wins_by_color[*game.winner];
    ++(game.winner == game.first_plays ? standing.wins : standing.losses);
    if (game.winner == game.first_plays) ++standing.first_wins[game.first_plays];
  }
  standing.distinct = static_cast<int>(seen.size());
  const int decided = standing.wins + standing.losses + standing.draws;
  standing.win_rate =
      decided == 0 ? std::nan("") : (standing.wins + standing.draws / 2.0) / decided;
  standing.interval = evidence == 0 ? Interval{std::nan(""), std::nan("")}
                                    : wilson_interval(standing.win_rate, evidence);
  return standing;
}

double elo(double win_rate) { return 400 * (std::log10(win_rate) - std::log10(1 - win_rate)); }

}  // namespace hoshi::detail::gtp
