#include "harness/plugin/validation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "harness/cases/shared_work.hpp"
#include "harness/cases/single_board.hpp"
#include "harness/plugin/batches.hpp"
#include "harness/plugin/checks.hpp"
#include "harness/plugin/test_inputs.hpp"

namespace hoshi::bench {
namespace {

using PluginWork = std::function<Sample(const hoshi_kernel&)>;

/// A plug-in that uses several threads is charged for them all.
template <class Work>
Sample timed_on_all_threads(std::size_t items, Work work) {
  const Seconds start = cpu_time(CLOCK_PROCESS_CPUTIME_ID);
  const Sample sample = timed(items, work);
  const Seconds on_all_cores = cpu_time(CLOCK_PROCESS_CPUTIME_ID) - start;
  return {items, on_all_cores > 1.2 * sample.time ? on_all_cores : sample.time};
}

/// The clock runs inside the plug-in's process, so starting that costs the plug-in nothing.
/// `call(sample)` starts the process, which fills the sample.
template <class Call>
TimedRun in_child(const std::string& function, const Call& call) {
  return [=, sample = SharedArray<Sample>(1)] {
    const Result<void> ran = call(sample[0]);
    if (!ran) throw PluginFailure({function, "while it was timed, it " + ran.error().message});
    return sample[0];
  };
}

TimedRun in_plugin_process(const KernelPlugin& plugin, const std::string& function,
                           const PluginWork& work) {
  return in_child(function, [=](Sample& sample) {
    return plugin.call([&](const hoshi_kernel& kernel) { sample = work(kernel); });
  });
}

/// Repeats `run`, which returns its number of items, for a hundredth of a second.
Sample repeat_on_all_threads(const std::function<std::size_t()>& run) {
  run();  // A new process has cold caches, and the plug-in may have tables to build.
  std::size_t items = 0;
  const Sample sample = timed_on_all_threads(0, [&] {
    for (const detail::os::Deadline end(Seconds(0.01)); items == 0 || !end.has_passed();)
      items += run();
  });
  return {items, sample.time};
}

template <class Batch>
PluginWork timed_batch(const std::vector<MoveSequence>& lines) {
  return [batch = std::make_shared<Batch>(lines)](const hoshi_kernel& kernel) {
    return repeat_on_all_threads([&] {
      batch->run(kernel, 0, batch->size());
      return batch->items();
    });
  };
}

/// Times a plug-in's board with the code that times hoshi's, on this thread's clock.
TimedRun timed_plugin_board(const KernelPlugin& plugin, BoardWork work, const Inputs& inputs) {
  return in_child("hoshi_get_board", [=](Sample& sample) {
    return plugin.call_board([&](const hoshi_board& board) {
      sample = repeat(timed_board(board, work, inputs), Seconds(0.01));
    });
  });
}

PluginWork timed_playouts(const Inputs& inputs, std::size_t count) {
  return [seed = inputs.seed(), warm_up = PlayoutBatch(inputs.size(), 16, PlayoutBatch::Log::none),
          batch = PlayoutBatch(inputs.size(), count, PlayoutBatch::Log::none)](
             const hoshi_kernel& kernel) {
    warm_up.run(kernel, seed);
    return timed_on_all_threads(batch.lengths.size(), [&] { batch.run(kernel, seed); });
  };
}

}  // namespace

std::optional<PluginFault> validate(const KernelPlugin& plugin, Catalog& catalog) {
  const KernelPlugin::Features& features = plugin.features();
  const Inputs& checked = catalog.inputs();
  if (auto fault = features.replay ? check_replay(plugin, checked) : std::nullopt) return fault;
  if (auto fault = features.score ? check_scores(plugin, checked) : std::nullopt) return fault;
  if (features.board) {
    if (auto fault = check_board(plugin, checked)) return fault;
    for (const BoardWork work : board_works) {
      catalog.add(work_name(work, features.ko), plugin_contender, unit_of(work),
                  [=](const Inputs& inputs) { return timed_plugin_board(plugin, work, inputs); });
    }
  }
  if (features.playouts) {
    const std::size_t count = playout_count(plugin, checked);
    if (auto fault = check_playouts(plugin, checked, count)) return fault;
    catalog.add(ko_work("playout", features.ko), plugin_contender, "games",
                [=](const Inputs& inputs) {
                  return in_plugin_process(plugin, "playouts", timed_playouts(inputs, count));
                });
  }
  if (features.replay) {
    catalog.add(
        ko_work("replay", features.ko), plugin_contender, "moves", [=](const Inputs& inputs) {
          return in_plugin_process(plugin, "replay", timed_batch<ReplayBatch>(whole_games(inputs)));
        });
  }
  if (features.score) {
    for (const std::optional<Phase> phase : scored_inputs) {
      catalog.add(
          phase_work("area", phase), plugin_contender, "positions", [=](const Inputs& inputs) {
            const auto positions = as_setups(inputs.size(), scored_positions(inputs, phase));
            return in_plugin_process(plugin, "score", timed_batch<ScoreBatch>(positions));
          });
    }
  }
  return std::nullopt;
}

}  // namespace hoshi::bench
