// Finding by self-play the komi that makes each handicap even. docs/reference/handicaps.md has the
// method.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "board/game_setup.hpp"
#include "os/deadline.hpp"

namespace hoshi::detail::gtp {

struct KomiSearchOptions {
  Setup setup;  ///< Its komi is not used.
  /// A GTP program that plays both sides. If it is empty, hoshi's search does, with `playouts`.
  std::vector<std::string> engine;
  int playouts = 300;
  os::Seconds timeout{60};  ///< For one answer of the engine.

  // It ends at the first of these limits. A game that is under way by then is dropped.
  os::Seconds time{60};
  std::uint64_t games_each = 1'000'000;

  std::uint64_t seed = 1;
  int threads = 0;
  /// Told what share of the work is done, by one thread at a time. False stops the search.
  std::function<bool(double)> on_progress;
};

struct EvenKomi {
  int handicap = 0;
  double komi = 0;                   ///< Beside the rule set's compensation. NaN without a game.
  std::array<double, 2> interval{};  ///< 95%, credible.
  std::uint64_t games = 0;           ///< Void and repeated games are not counted.
};

/// Fails for a setup that does not fit the board, or an engine that does not play by GTP.
Result<std::vector<EvenKomi>> search_komi(const KomiSearchOptions& options);

}  // namespace hoshi::detail::gtp
