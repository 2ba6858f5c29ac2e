// Amounts of work, as people type them.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "hoshi/result.hpp"
#include "hoshi/share.hpp"

namespace hoshi::detail {

/// A whole number written as 2000000, 2_000_000, 2,000,000, 2e6, 2M or 0.002G (k, M, G and T, in
/// either case), if it fits. It is read exactly: 1.2345k is not a count.
std::optional<std::uint64_t> parse_count(std::string_view text);

inline constexpr std::uint64_t max_job_shards = 1'000'000;

/// Reads "I/N".
Result<Share> parse_shard(std::string_view text);

}  // namespace hoshi::detail
