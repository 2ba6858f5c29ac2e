#pragma once

#include <optional>
#include <stdexcept>
#include <utility>

#include "harness/cases/catalog.hpp"
#include "harness/plugin/kernel_plugin.hpp"

namespace hoshi::bench {

/// What a guest's pass throws if the guest crashes or hangs while it is timed.
struct GuestBreakdown : std::runtime_error {
  explicit GuestBreakdown(GuestFault found)
      : std::runtime_error(found.description), fault(std::move(found)) {}

  GuestFault fault;
};

/// Checks all that the guest offers on the catalog's size. Only if there is no fault does it add
/// the guest's cases, each beside hoshi's for the same work.
std::optional<GuestFault> validate(const KernelPlugin& guest, Catalog& catalog);

}  // namespace hoshi::bench
