#include "faulty/early_retirement.hpp"

#include "queue/uniform/playouts.hpp"

namespace hoshi::kernels {
namespace HOSHI_TARGET::queue::uniform {

struct EarlyRetirement {
  static Retirement of(Bytes enclosed, Bytes cell, const Corners& corners, Bytes weakest_flags) {
    Retirement retirement = Retirement::of(enclosed, cell, corners, weakest_flags);
    retirement.retires |= enclosed & (2 > corners.doubtful);
    return retirement;
  }
};

}  // namespace HOSHI_TARGET::queue::uniform

void play_retiring_early(const Settings& settings, JobSource& source) {
  using namespace HOSHI_TARGET;
  using Kernel = queue::uniform::Playouts<queue::Layout<9>, queue::uniform::EarlyRetirement>;
  HeapObject<Kernel>(settings, source)->run();
}

}  // namespace hoshi::kernels
