// Compiled for the baseline of the architecture.
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::kernels {

// clang-format off
namespace scalar { extern const StepTable step_table; }
namespace sse42 { extern const StepTable step_table; }
namespace avx2 { extern const StepTable step_table; }
namespace avx512 { extern const StepTable step_table; }
namespace neon { extern const StepTable step_table; }
// clang-format on

const StepTable* find_stepping(Target target) {
  if (find(target) == nullptr) return nullptr;
#if defined(__x86_64__)
  if (target == Target::sse42) return &sse42::step_table;
  if (target == Target::avx2) return &avx2::step_table;
  if (target == Target::avx512) return &avx512::step_table;
#elif defined(__aarch64__)
  if (target == Target::neon) return &neon::step_table;
#endif
  return &scalar::step_table;
}

}  // namespace hoshi::kernels
