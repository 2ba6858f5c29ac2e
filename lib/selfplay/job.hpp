// The checked settings of a self-play run.
#pragma once

#include <cstdint>
#include <vector>

#include "dataset/plan.hpp"
#include "dataset/shard.hpp"
#include "hoshi/selfplay.hpp"
#include "playout/config.hpp"

namespace hoshi::detail::selfplay {

/// Checked options, and everything about a self-play game that follows from its number.
class SelfplayJob {
 public:
  /// The independent random streams of a game.
  enum class RandomStream : std::uint8_t { komi, kept, search, sampling, labels };

  /// Calls an evaluator that has no name, to give it one.
  static Result<SelfplayJob> from(const SelfplayOptions& options);

  /// With every default filled in, and a number of threads above 0.
  const SelfplayOptions& options() const { return options_; }
  const dataset::DatasetPlan& dataset() const { return dataset_; }
  /// The run of playouts with the same start positions.
  const playout::PlayoutConfig& playouts() const { return playouts_; }
  GumbelOptions gumbel_options() const;

  dataset::GameFacts facts(std::uint64_t game) const;
  Game start(std::uint64_t game) const;
  std::uint64_t key(std::uint64_t game, RandomStream stream, std::uint64_t move = 0) const;
  /// The positions to keep of a game of `moves` moves, as the numbers of moves before them, rising.
  std::vector<int> kept(std::uint64_t game, int moves) const;

 private:
  SelfplayJob(SelfplayOptions options, playout::PlayoutConfig playouts);

  Result<void> check_komi() const;
  Result<void> name_evaluator();
  Result<void> plan_dataset();

  SelfplayOptions options_;
  playout::PlayoutConfig playouts_;
  dataset::DatasetPlan dataset_;
};

}  // namespace hoshi::detail::selfplay
