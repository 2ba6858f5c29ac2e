// The komi that makes a game even, estimated from who won at other komi.
#pragma once

#include <vector>

namespace hoshi::detail::play {

/// A posterior on a grid. Black's chance to win is a logistic function of the even komi less the
/// komi given, with a steepness that is estimated too.
class KomiEstimate {
 public:
  /// The prior is normal, and is cut off at `limit` points either way.
  KomiEstimate(double guess, double deviation, int limit);

  /// `black_result` is 1 for a win, 0 for a loss and 0.5 for a draw.
  void add_game(double komi, double black_result);

  /// The komi, in half points, that the even one is at most with this probability.
  double quantile(double probability) const;

 private:
  double komi_at(std::size_t index) const;

  int limit_;
  std::vector<std::vector<double>> log_weights_;  // By the even komi, and then by the steepness.
};

}  // namespace hoshi::detail::play
