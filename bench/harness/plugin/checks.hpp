// Checking a guest against the reference. Each function needs a size that the guest plays on and a
// guest that offers what it checks.
#pragma once

#include <cstddef>
#include <optional>

#include "harness/cases/inputs.hpp"
#include "harness/plugin/kernel_plugin.hpp"

namespace hoshi::bench {

/// The first fault, with its line shrunk for as long as one call of the guest may take.
std::optional<GuestFault> check_replay(const KernelPlugin& guest, const Inputs& inputs);
std::optional<GuestFault> check_scores(const KernelPlugin& guest, const Inputs& inputs);

/// The number of games for one call: as many as hoshi plays, unless they would take over a second.
std::size_t playout_count(const KernelPlugin& guest, const Inputs& inputs);
/// Whether that many games follow the rules and the uniform policy, and are those that are timed.
std::optional<GuestFault> check_playouts(const KernelPlugin& guest, const Inputs& inputs,
                                         std::size_t count);

}  // namespace hoshi::bench
