// Prints "TARGET SIGNATURE MISMATCHES" for each back end that this CPU can run.
#include <array>
#include <cinttypes>
#include <cstdio>

#include "kernel_check.hpp"
#include "network_check.hpp"
#include "stepping_check.hpp"

int main() {
  using namespace hoshi;
  struct Slice {
    int columns, rows, games;
    KoRule ko;
    SuicideRule suicide;
  };
  constexpr std::array<Slice, 6> slices{{{3, 2, 300, KoRule::natural_situational, SuicideRule::any},
                                         {4, 5, 60, KoRule::situational, SuicideRule::forbidden},
                                         {9, 9, 10, KoRule::positional, SuicideRule::multi_stone},
                                         {13, 13, 2, KoRule::simple, SuicideRule::forbidden},
                                         {19, 19, 1, KoRule::positional, SuicideRule::forbidden},
                                         {25, 2, 4, KoRule::simple, SuicideRule::any}}};
  constexpr std::array names{"scalar", "sse4.2", "avx2", "avx512", "neon"};

  int all_mismatches = 0;
  for (std::size_t target = 0; target < names.size(); ++target) {
    const auto* const table = kernels::find<kernels::Table>(static_cast<kernels::Target>(target));
    if (table == nullptr) continue;
    std::uint64_t signature = 0;
    int mismatches = 0;
    for (const auto& [columns, rows, games, ko, suicide] : slices) {
      for (const KernelCheck::Kernel kernel : KernelCheck::all_kernels) {
        const int count = kernel == KernelCheck::Kernel::bit_sliced ? games : 1 + games / 8;
        const auto totals =
            KernelCheck(*BoardSize::of(columns, rows), ko, suicide, count).run(*table, kernel);
        signature += totals.signature;
        mismatches += totals.mismatches;
        mismatches +=
            KernelCheck(*BoardSize::of(columns, rows), ko, suicide, 1 + games / 8)
                .run(*kernels::find<kernels::RolloutTable>(static_cast<kernels::Target>(target)),
                     kernel)
                .mismatches;
      }
      const auto stepped =
          SteppingCheck(*BoardSize::of(columns, rows), ko, suicide, 1 + games / 30, 24)
              .run(*table->stepping);
      signature += stepped.signature;
      mismatches += stepped.mismatches;
    }
    const auto network =
        check_network(*kernels::find<kernels::NetworkTable>(static_cast<kernels::Target>(target)),
                      *BoardSize::of(9, 4));
    signature += network.signature;
    mismatches += network.mismatches;
    std::printf("%s %016" PRIx64 " %d\n", names[target], signature, mismatches);
    all_mismatches += mismatches;
  }
  return all_mismatches == 0 ? 0 : 1;
}
