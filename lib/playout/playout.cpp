// The functions of hoshi/playout.hpp.
#include "hoshi/playout.hpp"

#include <array>

#include "board/kernel_bridge.hpp"
#include "core/text.hpp"
#include "playout/partial_result_json.hpp"
#include "playout/runner.hpp"

namespace hoshi {
namespace {

using detail::playout::PartialResult;
using detail::playout::PlayoutConfig;

constexpr std::array<std::string_view, 3> verify_names{"none", "sample", "all"};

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
  return detail::playout::shard_of(std::move(run), shard);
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
  const Result<PlayoutConfig> config = PlayoutConfig::from(run);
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
