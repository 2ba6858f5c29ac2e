// What must hold for any bytes that are read as a manifest.
#pragma once

#include <string>
#include <string_view>

#include "dataset/manifest.hpp"
#include "io/charset.hpp"

namespace hoshi {

/// The property that reading `bytes` breaks; empty if there is none.
inline std::string broken_manifest_property(std::string_view bytes) {
  const Result<detail::dataset::Manifest> manifest = detail::dataset::parse_manifest(bytes);
  if (!manifest) {
    const std::string& message = manifest.error().message;
    const bool is_one_line = !message.empty() && message.find('\n') == std::string::npos;
    return is_one_line && detail::io::is_utf8(message) ? "" : "a bad error message";
  }

  const detail::dataset::DatasetPlan& plan = manifest->plan;
  std::uint64_t games = 0;
  for (std::uint64_t shard = 0; shard < plan.shards(); ++shard) {
    const detail::dataset::GameRange range = plan.games_of(shard);
    if (range.first != games || range.count == 0) {
      return "the shards do not follow each other";
    }
    games += range.count;
  }
  if (games != plan.games) return "the shards do not hold every game";

  const Result<detail::dataset::Manifest> again =
      detail::dataset::parse_manifest(to_json(*manifest));
  return again && *again == *manifest ? "" : "what was written reads differently";
}

}  // namespace hoshi
