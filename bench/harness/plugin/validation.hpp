// Checks a plug-in, and adds its cases to a catalog.
#pragma once

#include <optional>
#include <stdexcept>
#include <utility>

#include "harness/cases/catalog.hpp"
#include "harness/plugin/kernel_plugin.hpp"

namespace hoshi::bench {

/// What a plug-in's TimedRun throws if the plug-in crashes or hangs while it is timed.
struct PluginFailure : std::runtime_error {
  explicit PluginFailure(PluginFault found)
      : std::runtime_error(found.description), fault(std::move(found)) {}

  PluginFault fault;
};

/// Checks all that the plug-in offers on the catalog's size. Only if there is no fault does it add
/// the plug-in's cases, each beside hoshi's for the same work.
std::optional<PluginFault> validate(const KernelPlugin& plugin, Catalog& catalog);

}  // namespace hoshi::bench
