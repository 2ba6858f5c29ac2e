// The uniform queue kernel for one instruction set.
#include "queue/uniform/playouts.hpp"
#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {
namespace {

/// Plays on the first of the layouts that holds the board.
template <int side, int... larger>
void play_on_smallest_layout(const Settings& settings, JobSource& source) {
  if constexpr (sizeof...(larger) > 0) {
    if (!queue::Layout<side>::fits(settings.shape))
      return play_on_smallest_layout<larger...>(settings, source);
  }
  HeapObject<queue::uniform::Playouts<queue::Layout<side>>>(settings, source)->run();
}

}  // namespace

void play_queue(const Settings& settings, JobSource& source) {
  play_on_smallest_layout<19, max_side>(settings, source);
}

}  // namespace hoshi::kernels::HOSHI_TARGET
