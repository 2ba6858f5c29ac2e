// Two contenders timed back to back, as a ratio.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include "suite.hpp"

namespace hoshi::bench {

void register_pair(const std::string& name, const Contender& first, const Contender& second) {
  const auto run = [=](benchmark::State& state) {
    try {
      for ([[maybe_unused]] auto iteration : state) {
        const double rate = first();
        const double other_rate = second();
        state.counters["rate"] = rate;
        state.counters["other_rate"] = other_rate;
        state.counters["ratio"] = rate / other_rate;
      }
    } catch (const BadResult& error) {
      state.SkipWithError(error.what());
    }
  };
  const auto best = [](const std::vector<double>& values) { return std::ranges::max(values); };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(1)
      ->Repetitions(21)
      ->ComputeStatistics("best", best)
      ->DisplayAggregatesOnly()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace hoshi::bench
