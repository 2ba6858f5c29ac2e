// Picks a back end by the CPU's features.
//
// Compiled for the baseline of the architecture. xsimd's own detection is not used: in 8.1 it
// does not ask whether the operating system saves the AVX registers.
#include "hoshi_kernels/kernels.hpp"

namespace hoshi::kernels {

// clang-format off
namespace scalar { extern const Table table; }
namespace sse42 { extern const Table table; }
namespace avx2 { extern const Table table; }
namespace avx512 { extern const Table table; }
namespace neon { extern const Table table; }
// clang-format on

const Table* find(Target target) {
  if (target == Target::scalar) return &scalar::table;
#if defined(__x86_64__)
  __builtin_cpu_init();
  const bool has_sse42 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool has_avx2 = has_sse42 && __builtin_cpu_supports("avx2") &&
                        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512f") &&
                          __builtin_cpu_supports("avx512cd") &&
                          __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  if (target == Target::sse42 && has_sse42) return &sse42::table;
  if (target == Target::avx2 && has_avx2) return &avx2::table;
  if (target == Target::avx512 && has_avx512) return &avx512::table;
#elif defined(__aarch64__)
  if (target == Target::neon) return &neon::table;
#endif
  return nullptr;
}

}  // namespace hoshi::kernels
