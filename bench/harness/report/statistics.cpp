#include "harness/report/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace hoshi::bench {

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  const double below = std::floor(place);
  return std::lerp(values[static_cast<std::size_t>(below)],
                   values[static_cast<std::size_t>(std::ceil(place))], place - below);
}

double spread(const std::vector<double>& values) {
  return (quantile(values, 0.75) - quantile(values, 0.25)) / 2 / median(values);
}

Ratio ratio_of(const std::vector<double>& now, const std::vector<double>& before, double risk) {
  std::vector<double> ratios;
  ratios.reserve(now.size() * before.size());
  for (const double one : now) {
    for (const double other : before) ratios.push_back(one / other);
  }
  std::ranges::sort(ratios);

  // The number of ratios below the true factor is Mann and Whitney's U. Its normal approximation
  // has the heavier far tails, and so errs towards a wide interval.
  const auto pairs = static_cast<double>(ratios.size());
  const double deviation =
      std::sqrt(pairs * static_cast<double>(now.size() + before.size() + 1) / 12);
  const auto risk_of_dropping = [&](std::size_t count) {
    return std::erfc((pairs / 2 - static_cast<double>(count) - 0.5) / deviation / std::sqrt(2.0));
  };
  Ratio ratio{.estimate = median(ratios)};
  for (std::size_t count = 0; 2 * count < ratios.size() && risk_of_dropping(count) <= risk;
       ++count) {
    ratio.interval = {ratios[count], ratios[ratios.size() - 1 - count]};
  }
  return ratio;
}

}  // namespace hoshi::bench
