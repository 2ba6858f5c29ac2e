// Long calls that let other Python threads run, and stop at Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <optional>
#include <type_traits>
#include <utility>

#include "gil.hpp"
#include "hoshi/progress.hpp"

namespace hoshi::python {

/// Runs `work` on a thread of its own, while this one releases the GIL and serves Python's signal
/// handlers. If one raises, as Ctrl-C does, the callback returns false, and the exception is passed
/// on once `work` has returned. `work` must not touch a Python object.
void run_interruptibly(const std::function<void(const ProgressCallback&)>& work);

/// Returns the value of `call(options)`, which run_interruptibly() stops through `on_progress`.
template <class Options, class Call>
auto interruptibly(Options options, Call call) {
  std::optional<std::invoke_result_t<Call&, Options&>> result;
  run_interruptibly([&](const ProgressCallback& on_progress) {
    options.on_progress = on_progress;
    result.emplace(call(options));
  });
  return *std::move(result).value();
}

/// Releases the GIL for work that is too short to need interrupting.
template <class Work>
auto without_gil(Work work) {
  const GilRelease release;
  return work();
}

}  // namespace hoshi::python
