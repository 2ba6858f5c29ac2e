// The definition of find(). Each family instantiates it in a file of its own, since the linker
// takes a whole object file with all that it refers to.
#pragma once

#include "hoshi_kernels/dispatch.hpp"

namespace hoshi::kernels {

template <class Family>
const Family* find(Target target) {
  if (!can_run(target)) return nullptr;
#if defined(__x86_64__)
  if (target == Target::sse42) return &table_for<Family, Target::sse42>();
  if (target == Target::avx2) return &table_for<Family, Target::avx2>();
  if (target == Target::avx512) return &table_for<Family, Target::avx512>();
#elif defined(__aarch64__)
  if (target == Target::neon) return &table_for<Family, Target::neon>();
#endif
  return &table_for<Family, Target::scalar>();
}

}  // namespace hoshi::kernels
