#include "os/affinity_arena.hpp"

#include <tbb/parallel_for.h>
#include <tbb/partitioner.h>
#include <tbb/task_arena.h>

namespace hoshi::detail::os {

struct AffinityArena::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

AffinityArena::AffinityArena(int threads)
    : arena_(threads > 1 ? std::make_unique<Arena>(threads) : nullptr) {}

AffinityArena::~AffinityArena() = default;

void AffinityArena::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (!arena_) {
    for (std::size_t index = 0; index < count; ++index) job(index);
    return;
  }
  arena_->execute([&] {
    // Isolated, so that a caller's cancelled TBB task cannot leave part of the work undone.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_for(std::size_t{0}, count, job, tbb::static_partitioner(), context);
  });
}

}  // namespace hoshi::detail::os
