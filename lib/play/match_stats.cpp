#include "play/match_stats.hpp"

#include <cmath>
#include <unordered_set>

namespace hoshi::detail::gtp {

MatchStats match_stats(std::span<const MatchGame> games) {
  MatchStats stats;
  std::unordered_set<std::uint64_t> seen;
  int sample_size = 0;
  for (const MatchGame& game : games) {
    if (seen.insert(game.fingerprint).second && !game.is_void) ++sample_size;
    if (!game.winner) {
      ++(game.is_void ? stats.voids : stats.draws);
      continue;
    }
    ++stats.wins_by_color[*game.winner];
    ++(game.winner == game.first_plays ? stats.wins : stats.losses);
    if (game.winner == game.first_plays) ++stats.first_wins[game.first_plays];
  }
  stats.distinct = static_cast<int>(seen.size());
  const int decided = stats.wins + stats.losses + stats.draws;
  stats.win_rate = decided == 0 ? std::nan("") : (stats.wins + stats.draws / 2.0) / decided;
  stats.interval = sample_size == 0 ? Interval{std::nan(""), std::nan("")}
                                    : wilson_interval(stats.win_rate, sample_size);
  return stats;
}

double elo(double win_rate) { return 400 * (std::log10(win_rate) - std::log10(1 - win_rate)); }

}  // namespace hoshi::detail::gtp
