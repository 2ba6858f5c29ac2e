// One playout: the job for a kernel, its outcome, and the same game on the reference.
#pragma once

#include <cstdint>
#include <vector>

#include "hoshi/area.hpp"
#include "hoshi/move.hpp"
#include "hoshi_kernels/kernels.hpp"
#include "playout/config.hpp"

namespace hoshi::detail::playout {

/// A finished playout from a kernel or from the reference.
struct PlayedGame {
  std::uint64_t number = 0;
  std::vector<Move> moves;  ///< Empty unless they were asked for.
  int move_count = 0;
  bool capped = false;
  Stones stones;
  ByColor<int> prisoners;
  Area area;
  int lead = 0;  ///< By the rule set's count, before komi and compensation; 0 for a void game.
  bool to_verify = false;
};

PlayedGame play_on_reference(const PlayoutConfig& config, std::uint64_t number);

kernels::Settings kernel_settings(const PlayoutConfig& config);
void prepare_job(const PlayoutConfig& config, std::uint64_t number, kernels::Job& job);
/// Overwrites `game`, so that one object can serve a whole run.
void read_outcome(const PlayoutConfig& config, const kernels::Outcome& outcome, PlayedGame& game);

}  // namespace hoshi::detail::playout
