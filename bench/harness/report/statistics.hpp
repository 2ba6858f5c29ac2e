// Rank statistics, since timings have outliers and no known distribution.
#pragma once

#include <optional>
#include <vector>

namespace hoshi::bench {

/// The value below which `share` of the values lie, interpolated. There must be at least one.
double quantile(std::vector<double> values, double share);

inline double median(const std::vector<double>& values) { return quantile(values, 0.5); }

/// Half the distance between the quartiles, as a share of the median.
double spread(const std::vector<double>& values);

struct Interval {
  double low = 0;
  double high = 0;
};

/// The factor between two samples of positive values.
struct Ratio {
  /// The median of the ratios of all pairs, after Hodges and Lehmann.
  double estimate = 1;
  /// The factors that the Mann-Whitney test does not reject. Empty if the samples are too small.
  std::optional<Interval> interval;
};

/// `now` over `before`. The interval misses the true factor with a chance of at most `risk`.
Ratio ratio_of(const std::vector<double>& now, const std::vector<double>& before, double risk);

}  // namespace hoshi::bench
