// A case is some work, a board size, and the contender that does the work.
#pragma once

#include <algorithm>
#include <functional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

/// One way in which a plug-in's work differs from hoshi's.
struct Label {
  std::string name;
  std::string evidence;  ///< Empty if the name says it all.
};

struct Case {
  CaseName name;
  std::string unit;  ///< What the items are, such as "moves".
  /// Builds the input, which takes time and memory; so only the chosen cases are prepared.
  std::function<TimedRun()> prepare;
  std::string kernel;  ///< The path of the plug-in whose case it is; empty for hoshi's own.
  std::vector<Label> labels;
  std::function<double()> ownership_error;  ///< Only a heavy policy has one.
};

/// A wrong answer, a crash or a hang of a plug-in.
struct PluginFault {
  std::string kernel;
  std::string function;  ///< As hoshi/kernel.h names it.
  std::string description;
  std::string sgf;               ///< Empty if no one game shows it.
  std::string file;              ///< Where the SGF has been saved.
  std::set<std::string> blocks;  ///< The works that are not timed because of it.
};

/// What the functions of a plug-in's case throw.
struct PluginFailure : std::runtime_error {
  explicit PluginFailure(PluginFault found)
      : std::runtime_error(found.description), fault(std::move(found)) {}

  PluginFault fault;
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
