// The family of kernels that play one game after another, for jobs that are too few to fill lanes.
// Like kernels.hpp, it holds no inline function.
#pragma once

#include "hoshi_kernels/kernels.hpp"

namespace hoshi::kernels {

/// Each entry point plays the games of its counterpart in Table, and declines no job. A move takes
/// the same time after any history, which must stay in place for the whole call.
struct RolloutTable {
  void (*play_sliced)(const Settings& settings, JobSource& source);
  void (*play_queue)(const Settings& settings, JobSource& source);
  void (*play_tactical)(const Settings& settings, JobSource& source);
  /// From about this many jobs on, the queue kernel's lanes are sooner done.
  int jobs_for_lanes;
};

}  // namespace hoshi::kernels
