// Long calls that let other Python threads run, and stop at Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

#include "gil.hpp"
#include "hoshi/progress.hpp"

namespace hoshi::python {

/// Becomes true when the work should end soon. Any thread may read it.
using StopFlag = std::atomic<bool>;

/// Lets a long call go on until the flag is set.
inline ProgressCallback until(const StopFlag& stop) {
  return [&stop](std::uint64_t, std::uint64_t) { return !stop; };
}

/// Runs `work` on a thread of its own, while this one releases the GIL and serves Python's signal
/// handlers. If one raises, as Ctrl-C does, the flag is set, and the exception is passed on once
/// `work` has returned. `work` must not touch a Python object.
void run_interruptibly(const std::function<void(const StopFlag&)>& work);

/// Calls run_interruptibly(), and returns the value of `work`.
template <class Work>
auto interruptibly(Work work) {
  std::optional<std::invoke_result_t<Work&, const StopFlag&>> result;
  run_interruptibly([&](const StopFlag& stop) { result.emplace(work(stop)); });
  return std::move(result).value();
}

/// Releases the GIL for work that is too short to need interrupting.
template <class Work>
auto without_gil(Work work) {
  const GilRelease release;
  return work();
}

}  // namespace hoshi::python
