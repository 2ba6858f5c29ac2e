// One job's part of a run that is split among several.
#pragma once

#include <cstdint>

namespace hoshi {

/// One of `count` jobs that do a piece of work between them, numbered from 0.
struct Share {
  std::uint64_t index = 0;
  std::uint64_t count = 1;

  /// Whether the job writes this shard of a data set.
  constexpr bool includes(std::uint64_t shard) const { return shard % count == index; }
};

}  // namespace hoshi
