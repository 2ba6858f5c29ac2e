#include "generic/playouts.hpp"

#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {
namespace {

template <int side>
void play_on(const Settings& settings, JobSource& feed) {
  Box<Playouts<Geometry<side>>>(settings, feed)->run();
}

}  // namespace

void play(const Settings& settings, JobSource& feed) {
  switch (settings.shape.columns == settings.shape.rows ? settings.shape.rows : any_side) {
    case 9: return play_on<9>(settings, feed);
#if defined(NDEBUG)  // They take long to compile, and one tuned size is enough to debug.
    case 13: return play_on<13>(settings, feed);
    case 19: return play_on<19>(settings, feed);
    case 25: return play_on<25>(settings, feed);
#endif
    default: return play_on<any_side>(settings, feed);
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET
