#pragma once

#include <algorithm>
#include <cmath>

namespace hoshi::detail {

struct Interval {
  double low;
  double high;
};

/// Wilson's 95% interval for a rate that was seen over some trials.
inline Interval wilson_interval(double rate, double trials) {
  constexpr double z = 1.959963984540054;
  const double pull = z * z / trials;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double radius = std::sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull);
  // At the ends the rounding must not leave a gap, which a logarithm would magnify.
  return {rate == 0 ? 0 : std::clamp(centre - radius, 0.0, rate),
          rate == 1 ? 1 : std::clamp(centre + radius, rate, 1.0)};
}

}  // namespace hoshi::detail
