// hoshi_bench: the Google Benchmark program.
#include <benchmark/benchmark.h>

#include <vector>

#include "suite.hpp"

namespace hoshi::bench {

std::vector<Backend> kernel_backends() {
  std::vector<Backend> usable = backends();
  std::erase_if(usable,
                [](Backend one) { return one == Backend::reference || !is_available(one); });
  return usable;
}

}  // namespace hoshi::bench

int main(int argc, char** argv) {
  using namespace hoshi::bench;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  for (const int side : {9, 13, 19}) {
    Catalog catalog(*hoshi::BoardSize::square(side), 1, kernel_backends());
    add_area_cases(catalog);
    register_cases(catalog);
    register_area_pairs(catalog);
    register_playout_pairs(catalog.size());
  }
  register_untuned_pairs();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
