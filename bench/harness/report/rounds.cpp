#include "harness/report/rounds.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

#include "core/progress.hpp"
#include "core/random.hpp"

namespace hoshi::bench {
namespace {

/// The rounds that fit in the time, if every run is short.
constexpr double planned_rounds = 40;

/// The control loop keeps several integer units busy, so that it feels a busy sibling thread as
/// well as a slower clock. Old reports are compared by it: it must never change.
Sample control_loop() {
  constexpr std::size_t steps = 100'000;
  return timed(steps, [] {
    std::array<std::uint64_t, 6> words{1, 2, 3, 4, 5, 6};
    for (std::size_t step = 0; step < steps; ++step) {
#pragma GCC unroll 6
      for (std::uint64_t& word : words) {
        word += (word >> 7) ^ step;
        asm volatile("" : "+r"(word));
      }
    }
  });
}

/// Keeps the CPU time that runs have used, so that a busy machine changes only how long they take.
class Budget {
 public:
  Budget(Seconds time, const ProgressCallback& on_progress) : time_(time), progress_(on_progress) {}

  bool is_spent() const { return used_ >= time_; }
  bool is_stopped() const { return progress_.is_stopped(); }
  bool poll() {
    progress_.set(static_cast<std::uint64_t>(100 * std::min(used_ / time_, 1.0)), 100);
    return progress_.poll();
  }

  /// Repeats a run for `duration`. The first run fills the caches, and counts only if there is no
  /// time for another.
  Sample repeat(const TimedRun& run, Seconds duration) {
    const Seconds end = used_ + duration;
    const Sample first = spend(run);
    Sample total;
    while (used_ < end && poll()) total += spend(run);
    return total.items == 0 ? first : total;
  }

 private:
  /// A run may set up untimed on this thread, or work in a plug-in's process.
  Sample spend(const TimedRun& run) {
    const Seconds start = cpu_time(CLOCK_THREAD_CPUTIME_ID);
    const Sample sample = run();
    used_ += std::max(sample.time, cpu_time(CLOCK_THREAD_CPUTIME_ID) - start);
    return sample;
  }

  Seconds time_;
  Seconds used_{};
  detail::Progress progress_;
};

struct Entrant {
  Measurement result;
  TimedRun run;  ///< Null after a fault.
};

/// Does `step`. A fault in it makes the entrant leave the run.
template <class Step>
void attempt(Entrant& entrant, std::vector<PluginFault>& faults, Step step) {
  try {
    step();
  } catch (const PluginFailure& failure) {
    entrant.run = nullptr;
    auto known = std::ranges::find_if(faults, [&](const PluginFault& other) {
      return other.kernel == failure.fault.kernel && other.function == failure.fault.function;
    });
    if (known == faults.end()) known = faults.insert(known, failure.fault);
    known->blocks.insert(entrant.result.name.work);
  }
}

}  // namespace

Report run_rounds(std::span<const Case> cases, Seconds time, const ProgressCallback& on_progress) {
  Budget budget(time, on_progress);
  Report report{.machine = this_machine()};
  std::vector<Entrant> entrants;
  for (const Case& entry : cases) {
    if (!budget.poll()) break;
    Entrant& entrant = entrants.emplace_back(
        Entrant{Measurement{entry.name, entry.unit, {}, {}, entry.kernel, entry.labels}});
    attempt(entrant, report.faults, [&] {
      if (entry.ownership_error) entrant.result.ownership_error = entry.ownership_error();
      entrant.run = entry.prepare();
    });
  }
  entrants.push_back({.run = control_loop});

  const Seconds slice = time / planned_rounds / static_cast<double>(entrants.size());
  detail::Random random(0);
  std::vector<std::size_t> waiting;
  std::size_t rounds = 0;
  for (; rounds < min_rounds || (rounds < max_rounds && !cases.empty() && !budget.is_spent());
       ++rounds) {
    waiting.resize(entrants.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    for (; !waiting.empty() && budget.poll(); waiting.pop_back()) {
      std::swap(waiting[random.below(waiting.size())], waiting.back());
      Entrant& entrant = entrants[waiting.back()];
      if (!entrant.run) continue;
      attempt(entrant, report.faults,
              [&] { entrant.result.rates.push_back(budget.repeat(entrant.run, slice).rate()); });
    }
    if (!waiting.empty()) break;
  }

  for (Entrant& entrant : entrants) entrant.result.rates.resize(rounds);
  report.control = entrants.back().result.rates;
  entrants.pop_back();
  for (Entrant& entrant : entrants) {
    if (entrant.run && rounds > 0) report.results.push_back(std::move(entrant.result));
  }
  report.interrupted = budget.is_stopped();
  return report;
}

}  // namespace hoshi::bench
