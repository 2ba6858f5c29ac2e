// Linked in place of the real dispatch, this makes a hoshi whose one back end ignores superko.
#include "faulty_kernels.hpp"

namespace hoshi::kernels {

bool can_run(Target target) { return target == Target::scalar; }

template <>
const Table* find(Target target) {
  static const Table table = faulty_table<Fault::ignores_superko>();
  return can_run(target) ? &table : nullptr;
}

}  // namespace hoshi::kernels
