#include "batch/rollout_kernels.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "board/kernel_bridge.hpp"
#include "core/stream.hpp"
#include "hoshi/outcome.hpp"
#include "hoshi_kernels/rollouts.hpp"
#include "reference/playout.hpp"
#include "reference/queue_playout.hpp"
#include "reference/tactical_policy.hpp"

namespace hoshi::detail::batch {
namespace {

constexpr std::uint64_t never_in_lanes = std::numeric_limits<std::uint64_t>::max();
/// From this many playouts on a thread, the bit-sliced kernel is sooner done.
constexpr std::uint64_t playouts_for_bit_slicing = 64;
/// Shorter playouts do not repay the setting up of a lane.
constexpr int moves_for_lanes = 8;

class OneJob final : public kernels::JobSource {
 public:
  OneJob(const kernels::Job& job, kernels::JobSource& owner) : job_(job), owner_(owner) {}

  bool next(kernels::Job& job) override {
    job = job_;
    return !std::exchange(is_taken_, true);
  }
  void finish(const kernels::FinishedJob& outcome) override { owner_.finish(outcome); }

 private:
  const kernels::Job& job_;
  kernels::JobSource& owner_;
  bool is_taken_ = false;
};

}  // namespace

int move_limit(const GameBatch& batch, const RolloutOptions& options) {
  const int cap = move_cap(batch.board_size());
  return std::min(options.max_moves.value_or(cap), cap);
}

Result<RolloutKernels> RolloutKernels::of(const GameBatch& batch, const RolloutOptions& options) {
  const Result<const kernels::Table*> found = board::kernels_of(options.backend);
  if (!found) return found.error();
  const bool is_tactical = options.policy == PlayoutPolicy::tactical;
  const bool is_sliced = !is_tactical && uniform_stream(batch.board_size()) == 1;
  RolloutKernels chosen;
  chosen.settings_ = {.shape = board::to_kernel(batch.board_size()),
                      .ko = board::to_kernel(batch.rules().ko),
                      .multi_stone_suicide = batch.rules().suicide != SuicideRule::forbidden,
                      .moves_wanted = options.moves,
                      .weights = is_tactical ? &options.weights.detail_tables() : nullptr,
                      .max_moves = move_limit(batch, options)};
  if (*found == nullptr) return chosen;

  const kernels::Table& lanes = **found;
  const kernels::RolloutTable& singly = **board::kernels_of<kernels::RolloutTable>(options.backend);
  if (is_sliced) {
    chosen.in_lanes_ = lanes.play;
    chosen.singly_ = singly.play_sliced;
    chosen.jobs_for_lanes_ = options.max_moves ? never_in_lanes : playouts_for_bit_slicing;
  } else {
    chosen.in_lanes_ = is_tactical ? lanes.play_tactical : lanes.play_queue;
    chosen.singly_ = is_tactical ? singly.play_tactical : singly.play_queue;
    chosen.jobs_for_lanes_ =
        chosen.settings_.max_moves < moves_for_lanes ? never_in_lanes : singly.jobs_for_lanes;
  }
  return chosen;
}

bool RolloutKernels::suits_lanes(const BatchNode& node) const {
  constexpr int positions_seen = 256;
  constexpr int stones_wanted = 4;
  // A short history is not read, as each of its entries is likely to miss the cache.
  if (settings_.ko == kernels::Ko::simple || node.move_count() < positions_seen) return true;
  const kernels::Start start = node.start();
  const kernels::HistoryEntry* entry = start.history;
  for (int seen = 0, stones = 0; entry != nullptr && stones < stones_wanted;
       entry = entry->previous) {
    if (++seen > positions_seen) return false;
    const std::optional<Point> novel = board::from_kernel(entry->novel);
    if (novel &&
        (start.stones.of[entry->to_move ^ 1].row[novel->row()] >> novel->column() & 1) != 0)
      ++stones;
  }
  return true;
}

std::vector<Move> RolloutKernels::play_on_reference(reference::Game& game,
                                                    std::uint64_t key) const {
  if (settings_.weights != nullptr)
    return reference::play_out_with(*settings_.weights, game, key, settings_.max_moves);
  return uniform_stream(game.now().grid.size()) == 1
             ? reference::play_out(game, key, settings_.max_moves)
             : reference::play_out_queue(game, key, settings_.max_moves);
}

void RolloutKernels::play_singly(const kernels::Job& job, kernels::JobSource& source) const {
  OneJob one(job, source);
  play_singly(one);
}

}  // namespace hoshi::detail::batch
