// The ways to play a game out at random. docs/reference/playouts.md and tactical-policy.md define
// them.
#pragma once

#include <cstdint>
#include <string_view>

#include "hoshi/result.hpp"

namespace hoshi {

enum class PlayoutPolicy : std::uint8_t {
  uniform,   ///< Any legal stone that fills no eye, each with the same chance.
  tactical,  ///< Captures, escapes and 3×3 shapes by learned weights, and no large self-atari.
};

std::string_view name(PlayoutPolicy policy);
/// Reads a name. "random" is another word for "uniform".
Result<PlayoutPolicy> parse_playout_policy(std::string_view text);

}  // namespace hoshi
