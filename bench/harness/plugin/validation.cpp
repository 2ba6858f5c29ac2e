#include "harness/plugin/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <memory>

#include "harness/cases/shared_work.hpp"
#include "harness/plugin/batches.hpp"
#include "harness/plugin/checks.hpp"
#include "harness/plugin/test_inputs.hpp"

namespace hoshi::bench {
namespace {

using GuestWork = std::function<Sample(const hoshi_kernel&)>;

/// A guest that uses several threads is charged for them all.
template <class Work>
Sample charged(std::size_t items, Work work) {
  const std::clock_t start = std::clock();
  const Sample lap = timed(items, work);
  const Seconds on_all_cores(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  return {items, on_all_cores > 1.2 * lap.time ? on_all_cores : lap.time};
}

/// The clock runs inside the guest's process, so starting that costs the guest nothing.
TimedRun in_guest(const KernelPlugin& guest, const std::string& function, const GuestWork& work) {
  return [=, lap = SharedArray<Sample>(1)] {
    const Result<void> ran = guest.call([&](const hoshi_kernel& kernel) { lap[0] = work(kernel); });
    if (!ran) throw GuestBreakdown({function, "while it was timed, it " + ran.error().message});
    return lap[0];
  };
}

template <class Batch>
GuestWork answering(const std::vector<MoveSequence>& lines) {
  return [batch = std::make_shared<Batch>(lines)](const hoshi_kernel& kernel) {
    const auto run = [&] { batch->run(kernel, 0, batch->size()); };
    run();  // A new process has cold caches, and the guest may have tables to build.
    std::size_t items = 0;
    const Sample lap = charged(0, [&] {
      for (const detail::os::Deadline end(Seconds(0.01)); items == 0 || !end.has_passed();
           items += batch->items())
        run();
    });
    return Sample{items, lap.time};
  };
}

GuestWork playing_out(const Inputs& inputs, std::size_t count) {
  return [seed = inputs.seed(), warm_up = PlayoutBatch(inputs.size(), 16, PlayoutBatch::Log::none),
          batch = PlayoutBatch(inputs.size(), count, PlayoutBatch::Log::none)](
             const hoshi_kernel& kernel) {
    warm_up.run(kernel, seed);
    return charged(batch.lengths.size(), [&] { batch.run(kernel, seed); });
  };
}

}  // namespace

std::optional<GuestFault> validate(const KernelPlugin& guest, Catalog& catalog) {
  const KernelPlugin::Offer& offer = guest.offer();
  const Inputs& checked = catalog.inputs();
  if (auto fault = offer.replay ? check_replay(guest, checked) : std::nullopt) return fault;
  if (auto fault = offer.score ? check_scores(guest, checked) : std::nullopt) return fault;
  if (offer.playouts) {
    const std::size_t count = playout_count(guest, checked);
    if (auto fault = check_playouts(guest, checked, count)) return fault;
    catalog.add(ko_work("playout", offer.ko), guest_contender, "games", [=](const Inputs& inputs) {
      return in_guest(guest, "playouts", playing_out(inputs, count));
    });
  }
  if (offer.replay) {
    catalog.add(ko_work("replay", offer.ko), guest_contender, "moves", [=](const Inputs& inputs) {
      return in_guest(guest, "replay", answering<ReplayBatch>(whole_games(inputs)));
    });
  }
  if (offer.score) {
    for (const std::optional<Phase> phase : scored_inputs) {
      catalog.add(
          phase_work("area", phase), guest_contender, "positions", [=](const Inputs& inputs) {
            const auto positions = as_setups(inputs.size(), scored_positions(inputs, phase));
            return in_guest(guest, "score", answering<ScoreBatch>(positions));
          });
    }
  }
  return std::nullopt;
}

}  // namespace hoshi::bench
