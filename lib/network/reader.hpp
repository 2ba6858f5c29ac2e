// Reads KataGo's binary network files.
#pragma once

#include <cstdint>

#include "core/network_weights.hpp"
#include "hoshi/result.hpp"
#include "io/input.hpp"

namespace hoshi::detail::network {

inline constexpr int max_blocks = 128;
inline constexpr int max_inner_blocks = 8;
inline constexpr int max_channels = 1024;
/// Channels count as padded to the kernels' panels.
inline constexpr std::int64_t max_weights = 250'000'000;

/// Reads a file of model version 8 to 17, compressed by gzip or not. The layers of the result fit
/// each other, and all their numbers are finite. An error gives the reason, not the path.
Result<NetworkWeights> read_weights(io::Input input);

}  // namespace hoshi::detail::network
