// The uniform playout kernel for one instruction set, instantiated for several board sizes.
#include "sliced/playouts.hpp"

#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {
namespace {

/// Each instantiation takes seconds to compile, and is about a tenth to a third faster than the
/// general one. So the back ends that few machines choose, and debug builds, get fewer.
enum class Tuning : std::uint8_t { none, one_size, full };

#if defined(HOSHI_TARGET_SCALAR)
constexpr Tuning tuning = Tuning::none;
#elif defined(HOSHI_TARGET_SSE42) || !defined(NDEBUG)
constexpr Tuning tuning = Tuning::one_size;
#else
constexpr Tuning tuning = Tuning::full;
#endif

/// Returns false, and plays nothing, if the board does not fit or the tuning is below `needed`.
template <int side, Fit fit, Tuning needed>
bool try_play(const Settings& settings, JobSource& source) {
  if constexpr (tuning >= needed) {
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
  if (try_play<19, Fit::exact, Tuning::one_size>(settings, source)) return;
  if (try_play<13, Fit::exact, Tuning::full>(settings, source)) return;
  if (try_play<9, Fit::exact, Tuning::full>(settings, source)) return;
  if (try_play<8, Fit::within, Tuning::full>(settings, source)) return;
  try_play<max_side, Fit::within, Tuning::none>(settings, source);
}

}  // namespace hoshi::kernels::HOSHI_TARGET
