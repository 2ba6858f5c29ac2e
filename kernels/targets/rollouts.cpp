// One instruction set's tactical playouts, and its playouts that run one at a time.
#include "hoshi_kernels/rollouts.hpp"

#include "single/tactical_policy.hpp"
#include "single/uniform_policies.hpp"
#include "targets/entry_points.hpp"

#if !defined(HOSHI_TARGET_SCALAR)
#include "queue/tactical/playouts.hpp"
#endif

namespace hoshi::kernels {
namespace HOSHI_TARGET {

void play_tactical(const Settings& settings, JobSource& source) {
#if defined(HOSHI_TARGET_SCALAR)
  single::play_singly<single::TacticalPolicy<>>(settings, source);
#elif defined(HOSHI_TARGET_SSE42) || !defined(NDEBUG)
  // Each layout takes seconds to compile.
  queue::play_on_smallest_layout<queue::tactical::Playouts, max_side>(settings, source);
#else
  queue::play_on_smallest_layout<queue::tactical::Playouts, 9, 13, 19, max_side>(settings, source);
#endif
}

}  // namespace HOSHI_TARGET

template <>
const RolloutTable& table_for<RolloutTable, Target::HOSHI_TARGET>() {
  using namespace HOSHI_TARGET;
  static constexpr RolloutTable table{
      .play_sliced = single::play_singly<single::SlicedPolicy>,
      .play_queue = single::play_singly<single::QueuePolicy>,
      .play_tactical = single::play_singly<single::TacticalPolicy<>>,
      .jobs_for_lanes = queue::lane_count / 4 + 2};
  return table;
}

}  // namespace hoshi::kernels
