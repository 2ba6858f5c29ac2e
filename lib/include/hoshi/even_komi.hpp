// The komi that makes a handicap even, found by self-play. docs/reference/handicaps.md has the
// method.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "hoshi/player.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/result.hpp"
#include "hoshi/setup.hpp"

namespace hoshi {

/// The run ends at the first of its two limits. A game that is under way by then is dropped.
struct EvenKomiOptions {
  static constexpr std::uint64_t max_games = 1'000'000;

  HOSHI_SETUP_FIELDS;  // The komi is not used.
  /// It plays both sides.
  PlayerOptions player{
      .kind = SearchPlayer{.search = {.simulations = 8, .considered = 4, .noise = 0.5},
                           .noisy_moves = 12},
      .resign_below = 0.02};
  std::optional<std::chrono::duration<double>> time = std::chrono::seconds(60);
  std::uint64_t games = max_games;  ///< For each handicap.
  std::uint64_t seed = 1;
  int threads = 0;               ///< 0 for every core.
  ProgressCallback on_progress;  ///< Counts hundredths of the run.
};

struct EvenKomi {
  int handicap = 0;
  double komi = 0;                   ///< Beside the rule set's compensation. NaN without a game.
  std::array<double, 2> interval{};  ///< The 95% credible interval.
  std::uint64_t games = 0;           ///< Void and repeated games are not counted.
};

struct EvenKomiReport {
  std::vector<EvenKomi> by_handicap;
  bool interrupted = false;
};

/// Fails for a set-up that does not fit the board, or a program that forfeits a game.
Result<EvenKomiReport> even_komi(const EvenKomiOptions& options);

}  // namespace hoshi
