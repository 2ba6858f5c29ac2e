// A run of playouts in parts, which may be played anywhere and add up to the whole exactly.
#pragma once

#include <cstdint>
#include <vector>

#include "playout/tally.hpp"

namespace hoshi::detail::playout {

/// Consecutive games of a run, played and summed.
struct PartialResult {
  static constexpr int latest_version = 2;

  /// Of the stored form. Version 1 verified only the sample, had void games in its ownership, and
  /// counted the games from a record in another way.
  int version = latest_version;
  std::uint64_t first_game = 0;
  std::uint64_t games = 0;  ///< Those begun, whether or not the kernel returned them.
  Totals totals;
  Backend backend = Backend::scalar;
  int threads = 1;
  double seconds = 0;
};

/// The whole run, as if the parts had been played one after another on the back end of the first.
/// Fails unless they hold each of its games once.
Result<PartialResult> merge(const PlayoutConfig& config, std::vector<PartialResult> parts);

PlayoutReport report_of(const PlayoutConfig& config, const PartialResult& part);

}  // namespace hoshi::detail::playout
