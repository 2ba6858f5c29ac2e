// The work that several contenders do: hoshi's kernels, the baselines and the user's kernel.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/cases/inputs.hpp"
#include "hoshi/playout.hpp"

namespace hoshi::bench {

/// What the area and territory cases count: a phase's positions, or else as many spirals.
std::vector<Stones> scored_positions(const Inputs& inputs, std::optional<Phase> phase);
/// "area/middle", or without a phase "area/spiral".
std::string phase_work(std::string_view operation, std::optional<Phase> phase);
inline constexpr std::array<std::optional<Phase>, 4> scored_inputs{Phase::opening, Phase::middle,
                                                                   Phase::ending, std::nullopt};

/// One run of a playout case: unverified games on one thread, enough to fill any lanes.
PlayoutOptions playout_batch(BoardSize size, KoRule ko, std::uint64_t seed = 1);
/// "`operation`/simple-ko" or "`operation`/superko".
std::string ko_work(std::string_view operation, KoRule ko);

}  // namespace hoshi::bench
