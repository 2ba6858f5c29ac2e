// One instruction set's interleaved playouts.
#include "simd/buffer.hpp"
#include "stepping/rollouts/interleaved_playouts.hpp"
#include "stepping/rollouts/tactical_policy.hpp"
#include "stepping/rollouts/uniform_policy.hpp"
#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {
namespace {

template <template <int> class Policy>
void play_interleaved(const Settings& settings, JobSource& source) {
  with_bitboard_for(settings.shape, [&]<int words>() {
    HeapObject<InterleavedPlayouts<words, Policy<words>>>(settings, source)->run();
  });
}

}  // namespace

void play_few(const Settings& settings, JobSource& source) {
  play_interleaved<UniformPolicy>(settings, source);
}

void play_tactical(const Settings& settings, JobSource& source) {
  play_interleaved<TacticalPolicy>(settings, source);
}

}  // namespace hoshi::kernels::HOSHI_TARGET
