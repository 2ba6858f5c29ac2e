#include "os/threads.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <atomic>

#include "os/cpu_quota.hpp"

namespace hoshi::detail::os {

Result<int> thread_count(int requested) {
  if (requested < 0 || requested > max_threads) {
    return Error{fmt::format("invalid thread count {}: use 1 to {}, or 0 for every core", requested,
                             max_threads)};
  }
  const auto allowed =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  static const int quota = cpu_quota().value_or(max_threads);
  const int wanted = requested > 0 ? requested : std::min(tbb::info::default_concurrency(), quota);
  return static_cast<int>(std::min<std::size_t>(wanted, allowed));
}

void run_workers(int threads, const std::function<void(int)>& work) {
  if (threads == 1) return work(0);
  tbb::task_arena(threads).execute([&] {
    // Isolated, so that a caller's cancelled TBB task cannot leave part of the work undone.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group group(context);
    for (int index = 0; index < threads; ++index) group.run([&work, index] { work(index); });
    group.wait();
  });
}

void run_jobs(int threads, std::size_t count, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  run_workers(threads, [&](int) {
    for (std::size_t index = next++; index < count; index = next++) job(index);
  });
}

}  // namespace hoshi::detail::os
