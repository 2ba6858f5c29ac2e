// Asks the CPU for its features.
//
// This file is compiled for the baseline of the architecture. xsimd's own detection is not used:
// in 8.1 it does not ask whether the operating system saves the AVX registers.
#include "hoshi_kernels/dispatch.hpp"

namespace hoshi::kernels {

bool can_run(Target target) {
#if defined(__x86_64__)
  __builtin_cpu_init();
  const bool has_sse42 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  const bool has_avx2 = has_sse42 && __builtin_cpu_supports("avx2") &&
                        __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2");
  const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512f") &&
                          __builtin_cpu_supports("avx512cd") &&
                          __builtin_cpu_supports("avx512dq") &&
                          __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
  if (target == Target::sse42) return has_sse42;
  if (target == Target::avx2) return has_avx2;
  if (target == Target::avx512) return has_avx512;
#elif defined(__aarch64__)
  if (target == Target::neon) return true;
#endif
  return target == Target::scalar;
}

}  // namespace hoshi::kernels
