// The uniform playout kernel for one instruction set, instantiated for each tuned board size.
#include "generic/playouts.hpp"

#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {
namespace {

template <int side>
void play_on(const Settings& settings, JobSource& source) {
  HeapObject<Playouts<Geometry<side>>>(settings, source)->run();
}

}  // namespace

void play(const Settings& settings, JobSource& source) {
  switch (settings.shape.columns == settings.shape.rows ? settings.shape.rows : any_side) {
    case 9: return play_on<9>(settings, source);
#if defined(NDEBUG)  // They take long to compile, and one tuned size is enough to debug.
    case 13: return play_on<13>(settings, source);
    case 19: return play_on<19>(settings, source);
    case 25: return play_on<25>(settings, source);
#endif
    default: return play_on<any_side>(settings, source);
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET
