// The checked settings of a self-play run.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "dataset/dataset_writer.hpp"
#include "dataset/plan.hpp"
#include "dataset/shard.hpp"
#include "hoshi/selfplay.hpp"
#include "play/player.hpp"
#include "playout/config.hpp"

namespace hoshi::detail::selfplay {

/// Checked options, and everything about a self-play game that follows from its number.
class SelfplayJob {
 public:
  /// Calls an evaluator that has no name, to give it one.
  static Result<SelfplayJob> from(const SelfplayOptions& options);
  /// The same for a run that goes on with the data set in a folder, if there is one. That keeps its
  /// size of a shard, and its manifest keeps naming the release that began it.
  static Result<SelfplayJob> resuming(SelfplayOptions options, const std::string& folder);

  Result<dataset::DatasetWriter> open_folder(const std::string& folder) const;
  /// The release that the manifest names. Jobs that share a folder must agree on it.
  const std::string& release() const { return dataset_.source.at("hoshi"); }
  void set_release(const std::string& release);

  /// With every default filled in, and a number of threads above 0.
  const SelfplayOptions& options() const { return options_; }
  const dataset::DatasetPlan& dataset() const { return dataset_; }
  /// The run of playouts that has the setup of this game.
  const playout::PlayoutConfig& playouts(std::uint64_t game) const {
    return kind_of(game).playouts;
  }

  /// Where the game begins, with its rules, komi and seed.
  play::Pairing pairing(std::uint64_t game) const;
  /// The positions to keep among the next `moves`, counted from 0 and rising.
  std::vector<int> kept(std::uint64_t game, int moves) const;

 private:
  /// One setup of the mix.
  struct Kind {
    playout::PlayoutConfig playouts;
    std::vector<double> mean_komi;  ///< By handicap or by start record, which games take in turn.
  };

  explicit SelfplayJob(SelfplayOptions options) : options_(std::move(options)) {}

  const Kind& kind_of(std::uint64_t game) const { return kinds_[game / turns_ % kinds_.size()]; }
  std::uint64_t seed_of(std::uint64_t game) const;
  Record start_of(const playout::PlayoutConfig& playouts, std::uint64_t game) const;
  Result<void> add_kind(const Setup& setup);
  Result<void> check_shard_size() const;
  Result<void> name_evaluator();
  Result<void> plan_dataset();

  SelfplayOptions options_;
  std::vector<Kind> kinds_;
  std::uint64_t turns_ = 1;  // So many games in a row have one kind, one for each of its starts.
  dataset::DatasetPlan dataset_;
};

}  // namespace hoshi::detail::selfplay
