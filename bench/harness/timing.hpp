// Timing one piece of work.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <functional>

#include "os/deadline.hpp"

namespace hoshi::bench {

using detail::os::Seconds;

/// How much was done, and in what time.
struct Sample {
  std::size_t items = 0;
  Seconds time{};

  double rate() const { return static_cast<double>(items) / time.count(); }
  Sample& operator+=(const Sample& other) {
    items += other.items;
    time += other.time;
    return *this;
  }
};

/// Goes through a case's input once. It keeps its own time, so that setting up is left out.
using TimedRun = std::function<Sample()>;

/// Makes the compiler produce a value that nothing reads.
template <class T>
void do_not_optimize(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

inline Seconds cpu_time(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

/// The CPU time of this thread, so that waiting for a core costs nothing. That clock takes a system
/// call to read, which would swell a short run; the wall time within it does not, and is then less.
template <class Work>
Sample timed(std::size_t items, Work&& work) {
  const Seconds cpu_start = cpu_time(CLOCK_THREAD_CPUTIME_ID);
  const auto start = std::chrono::steady_clock::now();
  work();
  const Seconds wall = std::chrono::steady_clock::now() - start;
  const Seconds cpu = cpu_time(CLOCK_THREAD_CPUTIME_ID) - cpu_start;
  return {items, cpu > Seconds() ? std::min(cpu, wall) : wall};
}

/// Times work that returns its number of items.
template <class Work>
Sample timed(Work&& work) {
  std::size_t items = 0;
  const Seconds time = timed(0, [&] { items = work(); }).time;
  return {items, time};
}

/// Repeats a run until its samples add up to `duration`.
inline Sample repeat(const TimedRun& run, Seconds duration) {
  Sample total;
  while (total.time < duration) total += run();
  return total;
}

}  // namespace hoshi::bench
