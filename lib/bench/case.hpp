// A case is some work, a board size, and the contender that does the work.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "engine/deadline.hpp"
#include "hoshi/point.hpp"

namespace hoshi::bench {

using detail::Seconds;

/// How much was done, and in what time.
struct Lap {
  std::size_t items = 0;
  Seconds time{};

  double rate() const { return static_cast<double>(items) / time.count(); }
  Lap& operator+=(const Lap& other) {
    items += other.items;
    time += other.time;
    return *this;
  }
};

/// Goes through a case's input once. It keeps its own time, so that setting up is left out.
using Pass = std::function<Lap()>;

struct CaseName {
  std::string work;  ///< The operation and its input, such as "area/middle".
  BoardSize size;
  std::string contender;  ///< A back end, or a class such as "Board".

  friend bool operator==(const CaseName&, const CaseName&) = default;
};

/// The contender that is the user's kernel.
inline constexpr std::string_view guest_contender = "kernel";

struct Case {
  CaseName name;
  std::string unit;  ///< What the items are, such as "moves".
  /// Builds the input, which takes time and memory; so only the chosen cases are prepared.
  std::function<Pass()> prepare;
};

/// Where one more item goes, so that all those that do the same work stay together.
template <class Items, class WorkOf>
auto after_last_alike(Items& items, std::string_view work, WorkOf work_of) {
  const auto last = std::find_if(items.rbegin(), items.rend(), [&](const auto& item) {
    return std::invoke(work_of, item) == work;
  });
  return last == items.rend() ? items.end() : last.base();
}

/// Makes the compiler produce a value that nothing reads.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

template <class Work>
Lap timed(std::size_t items, Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return {items, std::chrono::steady_clock::now() - start};
}

/// Repeats a pass until `allowance` is used up. The first pass fills the caches, and counts only if
/// there is no time for another.
inline Lap repeat(const Pass& pass, Seconds allowance) {
  const detail::Deadline deadline(allowance);
  const Lap first = pass();
  Lap total;
  while (!deadline.has_passed()) total += pass();
  return total.items == 0 ? first : total;
}

}  // namespace hoshi::bench
