// Parallel loops on oneTBB.
#pragma once

#include <cstddef>
#include <functional>

#include "hoshi/result.hpp"
#include "hoshi/share.hpp"

namespace hoshi::detail::os {

/// How many threads a request comes to: every core for 0, and never more than the process allows.
Result<int> thread_count(int requested);

/// Runs `work(0)` to `work(threads - 1)` in an arena of its own, and passes on any exception.
/// The calls must not wait for each other: the system may run them one after another.
void run_workers(int threads, const std::function<void(int)>& work);

/// Runs `job(0)` to `job(count - 1)`, each on the next of the threads that is free.
void run_jobs(int threads, std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace hoshi::detail::os
