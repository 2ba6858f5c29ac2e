// The estimate of an even komi, on simulated players whose answer is known.
#include "play/komi_estimate.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/random.hpp"

namespace hoshi::detail::komi_test {
namespace {

TEST(KomiEstimate, FindsTheEvenKomiFromAPoorGuessAndItsIntervalCoversIt) {
  constexpr double even = 31;
  Random random(1);
  const auto uniform = [&] { return (static_cast<double>(random.below(1000)) + 0.5) / 1000; };
  int covered = 0;
  for (int trial = 0; trial < 10; ++trial) {
    play::KomiEstimate estimate(15, 16, 50);
    for (int game = 0; game < 60; ++game) {
      const double komi = estimate.quantile(uniform());
      estimate.add_game(komi, uniform() < 1 / (1 + std::exp((komi - even) / 4)) ? 1 : 0);
    }
    EXPECT_NEAR(estimate.quantile(0.5), even, 4);
    EXPECT_LT(estimate.quantile(0.975) - estimate.quantile(0.025), 20);
    covered += estimate.quantile(0.025) <= even && even <= estimate.quantile(0.975) ? 1 : 0;
  }
  EXPECT_GE(covered, 8);
}

}  // namespace
}  // namespace hoshi::detail::komi_test
