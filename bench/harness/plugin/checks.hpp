// Checking a plug-in's functions, on a size that it plays on. `probes` are its probing_lines().
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "harness/cases/inputs.hpp"
#include "harness/plugin/kernel_plugin.hpp"

namespace hoshi::bench {

using Lines = std::span<const MoveSequence>;

/// The label of a scorer that is right only where is_finished() holds.
inline constexpr std::string_view finished_only = "finished boards only";

/// What is wrong with a function, or else how its work differs from hoshi's.
struct Findings {
  std::optional<PluginFault> fault;
  std::vector<Label> labels;
};

/// Compares a function with the reference, and shrinks a line that it gets wrong. The name is one
/// of hoshi/kernel.h, or "perft". Those of a board rely on its play().
Findings check_function(const KernelPlugin& plugin, std::string_view function, const Inputs& inputs,
                        Lines probes);

struct PlayoutFindings : Findings {
  Rules rules;  ///< The strictest that its games keep.
  bool is_heavy = false;
  std::size_t count = 0;  ///< The games that were checked: for a kernel, the batch to time.
};

/// Checks the kernel's playouts(), or without that the board's playout().
PlayoutFindings check_playouts(const KernelPlugin& plugin, const Inputs& inputs, Lines probes);

/// The ownership error of the board's playout(). Throws PluginFailure for a fault.
double playout_ownership_error(const KernelPlugin& plugin, const Inputs& inputs);

}  // namespace hoshi::bench
