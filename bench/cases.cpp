// Cases on their own, as WORK/SIZE/CONTENDER.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "suite.hpp"

namespace hoshi::bench {

void register_cases(const Catalog& catalog) {
  for (const Case& entry : catalog.cases()) {
    const auto run = [entry, timed_run = TimedRun()](benchmark::State& state) mutable {
      if (!timed_run) timed_run = entry.prepare();
      Sample total;
      for ([[maybe_unused]] auto iteration : state) {
        const Sample sample = timed_run();
        state.SetIterationTime(sample.time.count());
        total += sample;
      }
      state.SetItemsProcessed(static_cast<std::int64_t>(total.items));
      state.SetLabel(entry.unit);
    };
    const auto& [work, size, contender] = entry.name;
    benchmark::RegisterBenchmark(fmt::format("{}/{}/{}", work, size.columns(), contender).c_str(),
                                 run)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace hoshi::bench
