// hoshi as a GTP 2 engine and rules oracle. docs/reference/gtp.md lists the commands.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "hoshi/overrides.hpp"
#include "hoshi/player.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

struct GtpOptions {
  /// A longer line is refused, so a reader need keep only one byte more of it.
  static constexpr std::size_t max_line = 1 << 20;

  std::optional<BoardSize> size;  ///< It holds until the first `boardsize`. Empty for 19×19.
  /// They overrule a loaded record, and the command `komi` overrules them.
  RecordOverrides overrides;
  std::uint64_t seed = 1;
  /// Any kind but a program.
  PlayerOptions player{.resign_below = 0.1};
};

/// Answers each line that `read` gives, until it gives none or the controller says `quit`. A
/// command that fails changes nothing. Fails for a player whose options are out of range.
Result<void> serve_gtp(const GtpOptions& options,
                       const std::function<std::optional<std::string>()>& read,
                       const std::function<void(std::string_view)>& write);

}  // namespace hoshi
