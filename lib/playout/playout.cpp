// The functions of hoshi/playout.hpp.
#include "hoshi/playout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "board/kernel_bridge.hpp"
#include "core/text.hpp"
#include "playout/partial_result_json.hpp"
#include "playout/runner.hpp"

namespace hoshi {
namespace {

using detail::playout::PartialResult;
using detail::playout::PlayoutConfig;

constexpr std::array<std::string_view, 4> verify_names{"none", "sample", "scores", "all"};

/// The default stream, and the default policy from a record, may have changed since the parts were
/// played, so they decide. If the first cannot be read or has another policy, the merge says so.
PlayoutOptions with_stream_of(std::span<const std::string> parts, PlayoutOptions run) {
  if (run.stream || run.weights || parts.empty()) return run;
  const auto stream = detail::playout::stream_of_part(parts.front());
  if (!stream) return run;
  const PlayoutPolicy usual = run.from ? stream->policy : PlayoutPolicy::uniform;
  if (run.policy.value_or(usual) == stream->policy) run.stream = stream->number;
  return run;
}

}  // namespace

std::string_view name(Verify verify) { return verify_names.at(static_cast<int>(verify)); }

Result<Verify> parse_verify(std::string_view text) {
  return detail::parse_name<Verify>("verification", verify_names, text);
}

Result<PlayoutReport> playout(const PlayoutOptions& options) {
  const auto kernels = detail::board::kernels_of(options.backend);
  if (!kernels) return kernels.error();
  return detail::playout::playout_on(*kernels, options);
}

Result<PlayoutOptions> shard_of(PlayoutOptions run, Share shard) {
  if (const Result<PlayoutConfig> config = PlayoutConfig::from(run); !config) return config.error();
  if (shard.index >= shard.count) {
    return Error{fmt::format("invalid shard {} of {}: shards are numbered from 0", shard.index,
                             shard.count)};
  }
  if (shard.count > run.games) {
    return Error{fmt::format("{} shards are more than the {} game{}: use fewer shards", shard.count,
                             run.games, run.games == 1 ? "" : "s")};
  }
  const std::uint64_t each = run.games / shard.count;
  const std::uint64_t longer = run.games % shard.count;
  run.first_game += shard.index * each + std::min(shard.index, longer);
  run.games = each + (shard.index < longer ? 1 : 0);
  return run;
}

Result<PlayoutPart> playout_part(const PlayoutOptions& options) {
  const Result<PlayoutConfig> config = PlayoutConfig::from(options);
  if (!config) return config.error();
  const Result<PartialResult> part = play(*config);
  if (!part) return part.error();
  return PlayoutPart{report_of(*config, *part), to_json(*config, *part)};
}

Result<PlayoutReport> merge_playouts(const PlayoutOptions& run, std::span<const std::string> parts,
                                     std::span<const std::string> names) {
  const Result<PlayoutConfig> config = PlayoutConfig::from(with_stream_of(parts, run));
  if (!config) return config.error();
  std::vector<PartialResult> parsed;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    Result<PartialResult> part = parse_part(*config, parts[i]);
    if (!part) {
      Error error = part.error();
      if (i < names.size()) error.message.insert(0, detail::printable(names[i]) + ": ");
      return error;
    }
    parsed.push_back(std::move(*part));
  }
  const Result<PartialResult> whole = merge(*config, std::move(parsed));
  if (!whole) return whole.error();
  return report_of(*config, *whole);
}

}  // namespace hoshi
