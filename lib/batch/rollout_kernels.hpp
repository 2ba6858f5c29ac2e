// Chooses the code that plays a rollout's games. They are the same whichever it is.
#pragma once

#include <cstdint>
#include <vector>

#include "batch/batch_node.hpp"
#include "hoshi/rollout.hpp"
#include "hoshi_kernels/kernels.hpp"
#include "reference/game.hpp"

namespace hoshi::detail::batch {

/// The three ways to play one stream: many games in lanes, one after another, and on the reference.
class RolloutKernels {
 public:
  /// Fails if the back end is not available.
  static Result<RolloutKernels> of(const GameBatch& batch, const RolloutOptions& options);

  bool is_reference() const { return singly_ == nullptr; }
  /// Whether lanes would be sooner done with so many playouts on one thread.
  bool are_enough_for_lanes(std::uint64_t playouts) const { return playouts >= jobs_for_lanes_; }
  /// Whether superko in lanes, which looks back to a novel stone, will soon find one.
  bool suits_lanes(const BatchNode& node) const;

  /// It may decline a job.
  void play_in_lanes(kernels::JobSource& source) const { in_lanes_(settings_, source); }
  void play_singly(kernels::JobSource& source) const { singly_(settings_, source); }
  /// Plays one job that `source` has given out, and hands it back.
  void play_singly(const kernels::Job& job, kernels::JobSource& source) const;
  std::vector<Move> play_on_reference(reference::Game& game, std::uint64_t key) const;

 private:
  using Play = void (*)(const kernels::Settings& settings, kernels::JobSource& source);

  kernels::Settings settings_{};
  Play in_lanes_ = nullptr;
  Play singly_ = nullptr;
  std::uint64_t jobs_for_lanes_ = 0;
};

/// Returns the number of moves after which a rollout's games are cut off.
int move_limit(const GameBatch& batch, const RolloutOptions& options);

}  // namespace hoshi::detail::batch
