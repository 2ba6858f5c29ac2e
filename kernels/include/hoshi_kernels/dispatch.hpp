// Finds the kernels that this CPU can run.
//
// Kernels come in families, and a program links only the families that it looks up. A family has:
//   - a header in this folder, which declares a table of its entry points;
//   - a file in targets/, which is compiled for every target and specialises table_for();
//   - a file in find/, which instantiates find() for the table.
#pragma once

#include <cstdint>

namespace hoshi::kernels {

/// An instruction set that kernels are compiled for.
enum class Target : std::uint8_t { scalar, sse42, avx2, avx512, neon };

/// Whether the target is built in and this CPU can run it.
bool can_run(Target target);

/// Returns a family's entry points for the target, or null unless can_run(target).
template <class Family>
const Family* find(Target target);

/// Returns a family's entry points without a check. Even this call needs a CPU that can run
/// `target`.
template <class Family, Target target>
const Family& table_for();

}  // namespace hoshi::kernels
