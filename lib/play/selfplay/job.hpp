// The checked settings of a self-play run.
#pragma once

#include <cstdint>
#include <string>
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

  /// Goes on with a data set that another release began with the same options, if the folder holds
  /// one. The manifest keeps naming that release.
  Result<dataset::DatasetWriter> open_folder(const std::string& folder);
  /// The release that the manifest names. Jobs that share a folder must agree on it.
  const std::string& release() const { return dataset_.source.at("hoshi"); }
  void set_release(const std::string& release);

  /// With every default filled in, and a number of threads above 0.
  const SelfplayOptions& options() const { return options_; }
  /// The evaluator if that is a network, and otherwise the options' network.
  const Network& network() const {
    return options_.evaluator.network() != nullptr ? *options_.evaluator.network()
                                                   : options_.network;
  }
  const dataset::DatasetPlan& dataset() const { return dataset_; }
  /// The run of playouts with the same start positions.
  const playout::PlayoutConfig& playouts() const { return playouts_; }

  /// Where the game begins, with its rules, komi and seed.
  play::Pairing pairing(std::uint64_t game) const;
  /// The positions to keep among the next `moves`, counted from 0 and rising.
  std::vector<int> kept(std::uint64_t game, int moves) const;

 private:
  SelfplayJob(SelfplayOptions options, playout::PlayoutConfig playouts);

  std::uint64_t seed_of(std::uint64_t game) const;
  Record start_of(std::uint64_t game) const;
  Result<void> check_start_records() const;
  Result<void> choose_komi();
  Result<void> check_shard_size() const;
  Result<void> name_evaluator();
  Result<void> plan_dataset();

  SelfplayOptions options_;
  playout::PlayoutConfig playouts_;
  std::vector<double> mean_komi_;  // By handicap or by start record, which the games take in turn.
  dataset::DatasetPlan dataset_;
};

}  // namespace hoshi::detail::selfplay
