// Checking a plug-in against the reference. Each function needs a size that the plug-in plays on
// and a plug-in that offers what it checks.
#pragma once

#include <cstddef>
#include <optional>

#include "harness/cases/inputs.hpp"
#include "harness/plugin/kernel_plugin.hpp"

namespace hoshi::bench {

/// The first fault, with its line shrunk for as long as one call of the plug-in may take.
std::optional<PluginFault> check_replay(const KernelPlugin& plugin, const Inputs& inputs);
std::optional<PluginFault> check_board(const KernelPlugin& plugin, const Inputs& inputs);
std::optional<PluginFault> check_scores(const KernelPlugin& plugin, const Inputs& inputs);

/// The number of games for one call: as many as hoshi plays, unless they would take over a second.
std::size_t playout_count(const KernelPlugin& plugin, const Inputs& inputs);
/// Whether that many games follow the rules and the uniform policy, and are those that are timed.
std::optional<PluginFault> check_playouts(const KernelPlugin& plugin, const Inputs& inputs,
                                          std::size_t count);

}  // namespace hoshi::bench
