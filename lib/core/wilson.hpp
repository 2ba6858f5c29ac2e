// The Wilson score interval for a win rate.
#pragma once

#include <algorithm>
#include <cmath>

namespace hoshi::detail {

/// The standard deviations either side of the mean that hold 95% of a normal distribution.
inline constexpr double z_95 = 1.959963984540054;

struct Interval {
  double low;
  double high;
};

/// Wilson's 95% interval for a rate that was seen over some trials.
inline Interval wilson_interval(double rate, double trials) {
  const double weight = z_95 * z_95 / trials;
  const double centre = (rate + weight / 2) / (1 + weight);
  const double radius = std::sqrt(weight * (rate * (1 - rate) + weight / 4)) / (1 + weight);
  // At the ends the rounding must not leave a gap, which a logarithm would magnify.
  return {rate == 0 ? 0 : std::clamp(centre - radius, 0.0, rate),
          rate == 1 ? 1 : std::clamp(centre + radius, rate, 1.0)};
}

}  // namespace hoshi::detail
