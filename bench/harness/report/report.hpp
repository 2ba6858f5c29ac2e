// What a run of the benchmark found.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/case.hpp"
#include "harness/report/machine.hpp"
#include "harness/report/statistics.hpp"

namespace hoshi::bench {

inline constexpr std::size_t max_rounds = 200;

enum class Trend : std::uint8_t { same, faster, slower, unknown };

/// A result against that of an earlier run.
struct Change {
  double old_median = 0;
  Ratio ratio;
  Trend trend = Trend::unknown;
};

struct Measurement {
  CaseName name;
  std::string unit;
  std::vector<double> rates;  ///< Items a second, in each round. There is at least one.
  std::optional<Change> change;
  // These are those of the Case.
  std::string kernel;
  std::vector<Label> labels;
  std::optional<double> ownership_error;
};

struct Report {
  Machine machine;
  std::uint64_t seed = 1;
  std::vector<std::string> kernels;  ///< The paths of the plug-ins.
  std::vector<PluginFault> faults;
  std::vector<double> control;  ///< In each round, the rate of a loop that never changes.
  std::vector<Measurement> results;
  /// After a comparison: the control loop's speed over that in the earlier run.
  std::optional<double> drift;
  bool interrupted = false;

  std::size_t rounds() const { return control.size(); }
};

}  // namespace hoshi::bench
