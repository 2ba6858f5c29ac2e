#include "gtp/clock.hpp"

#include <algorithm>

namespace hoshi::detail::gtp {

Clock::Clock(os::Seconds main_time, os::Seconds period, int period_stones)
    // GTP says "no limit" with a period that has no stones.
    : is_limited_(period.count() > 0 ? period_stones > 0 : main_time.count() > 0),
      main_time_(main_time),
      period_(period),
      period_stones_(period.count() > 0 ? period_stones : 0) {
  reset();
}

Clock Clock::japanese(os::Seconds main_time, os::Seconds period, int periods) {
  Clock clock(main_time, periods > 0 ? period : os::Seconds(), 1);
  clock.counts_periods_ = true;
  return clock;
}

void Clock::set(os::Seconds left, int stones) {
  if (counts_periods_) stones = std::min(stones, 1);
  const bool starts_period = stones == 0 && left.count() <= 0 && period_stones_ > 0;
  left_ = starts_period ? period_ + left : left;
  stones_due_ = starts_period ? period_stones_ : stones;
}

void Clock::spend(os::Seconds time) {
  if (stones_due_ == 1) return set(period_, period_stones_);
  set(left_ - time, std::max(stones_due_ - 1, 0));
}

std::optional<os::Seconds> Clock::allowance(int empty_points) const {
  if (!is_limited_) return std::nullopt;
  constexpr double margin = 0.8;  // The rest is for the connection.
  constexpr int fewest_moves_to_come = 20;
  if (stones_due_ > 0) return margin * left_ / stones_due_;
  const os::Seconds share = left_ / std::max(empty_points / 2, fewest_moves_to_come);
  return margin * (period_stones_ > 0 ? std::max(share, period_ / period_stones_) : share);
}

}  // namespace hoshi::detail::gtp
