// The uniform queue kernel for one instruction set.
#include "queue/uniform/playouts.hpp"
#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

void play_queue(const Settings& settings, JobSource& source) {
  queue::play_on_smallest_layout<queue::uniform::Playouts, 19, max_side>(settings, source);
}

}  // namespace hoshi::kernels::HOSHI_TARGET
