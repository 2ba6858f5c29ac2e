// The benchmarks of a back end's playout and scoring kernels.
#include <vector>

#include "board/kernel_bridge.hpp"
#include "harness/cases/catalog.hpp"
#include "harness/cases/shared_work.hpp"

namespace hoshi::bench {
namespace {

TimedRun playouts(const Inputs& inputs, KoRule ko, Backend backend) {
  PlayoutOptions options = playout_batch(inputs.size(), ko, inputs.seed());
  options.backend = backend;
  return [options] { return timed(options.games, [&] { do_not_optimize(*playout(options)); }); };
}

/// Times `count(shape, stones, number, counts)` on a whole batch.
template <class Count, class Kernel>
TimedRun timed_count(const Inputs& inputs, std::optional<Phase> phase, Kernel count) {
  std::vector<kernels::Planes> stones;
  for (const Stones& position : scored_positions(inputs, phase)) {
    stones.push_back(detail::board::to_kernel(position));
  }
  return [count, stones, shape = detail::board::to_kernel(inputs.size()),
          counts = std::vector<Count>(stones.size())]() mutable {
    return timed(stones.size(), [&] { count(shape, stones.data(), stones.size(), counts.data()); });
  };
}

}  // namespace

void add_kernel_cases(Catalog& catalog, Backend backend) {
  const kernels::Table* const table = *detail::board::kernels_of(backend);
  for (const KoRule ko : {KoRule::simple, KoRule::positional}) {
    catalog.add(ko_work("playout", ko), name(backend), "games",
                [=](const Inputs& inputs) { return playouts(inputs, ko, backend); });
  }
  for (const std::optional<Phase> phase : scored_inputs) {
    catalog.add(phase_work("area", phase), name(backend), "positions", [=](const Inputs& inputs) {
      return timed_count<kernels::Area>(inputs, phase, table->count_area);
    });
  }
  const auto count_territory = [table](kernels::Shape shape, const kernels::Planes* stones,
                                       std::size_t count, kernels::Territory* territories) {
    table->count_territory(shape, stones, nullptr, count, territories);
  };
  for (const std::optional<Phase> phase : scored_inputs) {
    catalog.add(phase_work("territory", phase), name(backend), "positions",
                [=](const Inputs& inputs) {
                  return timed_count<kernels::Territory>(inputs, phase, count_territory);
                });
  }
}

}  // namespace hoshi::bench
