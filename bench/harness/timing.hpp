// Timing one piece of work.
#pragma once

#include <chrono>
#include <cstddef>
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
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

template <class Work>
Sample timed(std::size_t items, Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return {items, std::chrono::steady_clock::now() - start};
}

/// Repeats a pass until `allowance` is used up. The first pass fills the caches, and counts only if
/// there is no time for another.
inline Sample repeat(const TimedRun& pass, Seconds allowance) {
  const detail::os::Deadline deadline(allowance);
  const Sample first = pass();
  Sample total;
  while (!deadline.has_passed()) total += pass();
  return total.items == 0 ? first : total;
}

}  // namespace hoshi::bench
