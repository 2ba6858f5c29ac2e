// A TBB arena for short parallel loops that repeat.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace hoshi::detail::os {

/// Threads for many short runs over the same data. Unlike run_jobs(), it keeps its arena, and gives
/// a thread the same jobs each time where it can, so that their data stays in that core's cache.
class AffinityArena {
 public:
  explicit AffinityArena(int threads);
  ~AffinityArena();

  /// Runs `job(0)` to `job(count - 1)`.
  void run(std::size_t count, const std::function<void(std::size_t)>& job);

 private:
  struct Arena;

  std::unique_ptr<Arena> arena_;  // Null for one thread.
};

}  // namespace hoshi::detail::os
