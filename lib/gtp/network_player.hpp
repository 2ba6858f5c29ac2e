// A caller's network as the player of the GTP engine.
#pragma once

#include <optional>

#include "gtp/player.hpp"
#include "hoshi/gumbel.hpp"

namespace hoshi::detail::gtp {

/// For PlayerOptions::choose. It runs the Gumbel search, with fewer simulations when the clock is
/// short, and throws BadResult for a bad prediction.
class NetworkPlayer {
 public:
  NetworkPlayer(Evaluator evaluator, const GumbelOptions& options, double resign_below);

  /// A legal move, or nothing to resign.
  std::optional<Move> operator()(const Game& game, const Situation& situation);

 private:
  int simulations_within(const os::Deadline& deadline) const;

  Evaluator evaluator_;
  GumbelOptions options_;
  double resign_below_;
  std::optional<os::Seconds> time_per_simulation_;  // In the last search.
};

}  // namespace hoshi::detail::gtp
