// A case is some work, a board size, and the contender that does the work.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

#include "harness/timing.hpp"
#include "hoshi/point.hpp"

namespace hoshi::bench {

struct CaseName {
  std::string work;  ///< The operation and its input, such as "area/middle".
  BoardSize size;
  std::string contender;  ///< A back end, or a class such as "Board".

  friend bool operator==(const CaseName&, const CaseName&) = default;
};

/// "area" for "area/middle".
inline std::string_view operation_of(std::string_view work) {
  return work.substr(0, work.find('/'));
}

/// The contender that is the user's kernel.
inline constexpr std::string_view plugin_contender = "kernel";

struct Case {
  CaseName name;
  std::string unit;  ///< What the items are, such as "moves".
  /// Builds the input, which takes time and memory; so only the chosen cases are prepared.
  std::function<TimedRun()> prepare;
};

/// Where one more item goes, so that all those that do the same work stay together.
template <class Items, class WorkOf>
auto after_same_work(Items& items, std::string_view work, WorkOf work_of) {
  const auto last = std::find_if(items.rbegin(), items.rend(), [&](const auto& item) {
    return std::invoke(work_of, item) == work;
  });
  return last == items.rend() ? items.end() : last.base();
}

}  // namespace hoshi::bench
