// One playout: the job for a kernel, its outcome, and the same game on the reference.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hoshi/area.hpp"
#include "hoshi/move.hpp"
#include "hoshi_kernels/kernels.hpp"
#include "playout/config.hpp"
#include "reference/game.hpp"

namespace hoshi::detail::playout {

/// A finished playout from a kernel or from the reference.
struct FinishedPlayout {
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

/// Black's points minus White's.
int lead_of(const ByColor<PointSet>& points, BoardSize size);

/// Plays games on the reference, one at a time. It replays the record of `from` only once.
class ReferencePlayer {
 public:
  explicit ReferencePlayer(const PlayoutConfig& config) : config_(config) {}

  FinishedPlayout play(std::uint64_t number);

 private:
  void set_up(std::uint64_t number);

  const PlayoutConfig& config_;
  std::optional<reference::Game> game_;
  int moves_added_ = 0;
};

inline FinishedPlayout play_on_reference(const PlayoutConfig& config, std::uint64_t number) {
  return ReferencePlayer(config).play(number);
}

kernels::Settings kernel_settings(const PlayoutConfig& config);

/// Writes the jobs of a run for a kernel. Their numbers must rise.
class JobWriter {
 public:
  explicit JobWriter(const PlayoutConfig& config);

  void write(std::uint64_t number, kernels::Job& job);

 private:
  const PlayoutConfig& config_;
  std::vector<kernels::Start> starts_;  // By handicap; empty if each game draws its own stones.
  std::uint64_t next_verified_;
};

/// The number of the game of a job that a JobWriter wrote.
std::uint64_t number_of(const kernels::Job& job);

/// Overwrites `game`, so that one object can serve a whole run.
void read_outcome(const PlayoutConfig& config, const kernels::FinishedJob& outcome,
                  FinishedPlayout& game);

}  // namespace hoshi::detail::playout
