// The bit-sliced playout kernel for one instruction set, instantiated for several board sizes.
#include "sliced/playouts.hpp"

#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {
namespace {

// Each instance takes seconds to compile, and is about a tenth to a third faster than the general
// one. So the back ends that few machines choose, and debug builds, get only that.
#if defined(HOSHI_TARGET_SCALAR) || defined(HOSHI_TARGET_SSE42) || !defined(NDEBUG)
constexpr bool tunes_sizes = false;
#else
constexpr bool tunes_sizes = true;
#endif

/// Returns false, and plays nothing, if the board does not fit or the instance is not compiled.
template <int side, Fit fit>
bool try_play(const Settings& settings, JobSource& source) {
  if constexpr (tunes_sizes || side == max_side) {
    const auto fits = [](int length) {
      return fit == Fit::exact ? length == side : length <= side;
    };
    if (fits(settings.shape.columns) && fits(settings.shape.rows)) {
      HeapObject<Playouts<Geometry<side, fit>>>(settings, source)->run();
      return true;
    }
  }
  return false;
}

}  // namespace

void play(const Settings& settings, JobSource& source) {
  if (try_play<13, Fit::exact>(settings, source)) return;
  if (try_play<9, Fit::exact>(settings, source)) return;
  if (try_play<8, Fit::within>(settings, source)) return;
  try_play<max_side, Fit::within>(settings, source);
}

}  // namespace hoshi::kernels::HOSHI_TARGET
