// The stepping kernels, with their memory, for one rule set and one layout.
#pragma once

#include <cstddef>
#include <cstdint>

#include "batch/kernel_layout.hpp"
#include "hoshi/score.hpp"
#include "hoshi/vector_env.hpp"
#include "hoshi_kernels/stepping.hpp"
#include "os/huge_pages.hpp"

namespace hoshi::detail::env {

/// Drives the stepping kernels, and checks nothing after create(). Calls for different games may
/// run at the same time.
class Stepper {
 public:
  using Range = kernels::GameRange;

  /// No game is begun. `options.max_moves` must be given.
  static Result<Stepper> create(const VectorEnvOptions& options);

  std::size_t observation_bytes() const { return observation_bytes_; }
  /// Only the layout without channels has any.
  std::size_t global_features() const {
    return format_.channel_count == 0 ? global_feature_count : 0;
  }
  std::size_t action_count() const { return size_.points() + 1; }

  void start(std::size_t index, const Stones& stones, Color to_move);
  /// The batch must stay until the game is begun anew. Its prisoners are not taken over.
  void start(std::size_t index, const GameBatch& batch);

  // The next calls take arrays with a row for every game of the batch.
  /// The first game whose action is illegal, or the number of games.
  std::size_t find_illegal(const std::int32_t* actions) const;
  void step(Range range, const std::int32_t* actions);
  void write_masks(Range range, bool* masks) const;
  void write_planes(Range range, std::byte* planes) const;
  void choose(const std::uint64_t* words, std::int32_t* actions) const;

  Ending ending(std::size_t index) const;

 private:
  Stepper(const VectorEnvOptions& options, const kernels::StepTable& table);

  const kernels::StepTable* table_;
  BoardSize size_;
  kernels::ObservationFormat format_;
  std::size_t observation_bytes_;
  kernels::Games games_;
  os::Pages memory_;
};

}  // namespace hoshi::detail::env
