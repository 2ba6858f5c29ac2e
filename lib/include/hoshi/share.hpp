// How a run is divided among threads, and among jobs on any machines.
#pragma once

#include <cstdint>
#include <string_view>

#include "hoshi/result.hpp"

namespace hoshi {

/// The most `threads` that any call takes.
inline constexpr int max_threads = 1024;

/// One of `count` jobs that do a piece of work between them, numbered from 0.
struct Share {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  /// Whether the job writes this shard of a data set.
  constexpr bool includes(std::uint64_t shard) const { return shard % count == index; }
};

/// Reads "I/N", as `--shard` takes it.
Result<Share> parse_share(std::string_view text);

}  // namespace hoshi
