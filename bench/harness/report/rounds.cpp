#include "harness/report/rounds.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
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

/// The rate of each run, unless `should_continue` says to stop.
std::optional<std::vector<double>> run_round(const std::vector<TimedRun>& runs, Seconds slice,
                                             detail::Random& random,
                                             const std::function<bool()>& should_continue) {
  std::vector<double> rates(runs.size());
  std::vector<std::size_t> waiting(runs.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  for (; !waiting.empty(); waiting.pop_back()) {
    if (!should_continue()) return std::nullopt;
    std::swap(waiting[random.below(waiting.size())], waiting.back());
    rates[waiting.back()] = repeat(runs[waiting.back()], slice, should_continue).rate();
  }
  return rates;
}

}  // namespace

Report run_rounds(std::span<const Case> cases, Seconds time, const ProgressCallback& on_progress) {
  const detail::os::Deadline deadline(time);
  detail::Progress progress(on_progress);
  const auto should_continue = [&] {
    progress.set(static_cast<std::uint64_t>(100 * std::min(deadline.share_used(), 1.0)), 100);
    return progress.poll();
  };

  Report report{.machine = this_machine()};
  std::vector<TimedRun> runs;
  for (const Case& entry : cases) {
    if (!should_continue()) break;
    runs.push_back(entry.prepare());
    report.results.push_back({entry.name, entry.unit});
  }
  runs.emplace_back(control_loop);

  const Seconds slice = time / planned_rounds / static_cast<double>(runs.size());
  detail::Random random(0);
  while (report.rounds() < min_rounds || (report.rounds() < max_rounds && !deadline.has_passed())) {
    const std::optional<std::vector<double>> rates =
        run_round(runs, slice, random, should_continue);
    if (!rates) break;
    for (std::size_t index = 0; index < report.results.size(); ++index) {
      report.results[index].rates.push_back((*rates)[index]);
    }
    report.control.push_back(rates->back());
  }
  if (report.rounds() == 0) report.results.clear();
  report.interrupted = progress.is_stopped();
  return report;
}

}  // namespace hoshi::bench
