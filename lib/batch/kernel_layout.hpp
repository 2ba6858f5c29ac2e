// A Layout in the form that the stepping kernels take.
#pragma once

#include <cstddef>
#include <vector>

#include "hoshi/backend.hpp"
#include "hoshi/layout.hpp"
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::detail::batch {

/// The stepping kernels of a back end. Fails for the reference, and for rules that they lack.
Result<const kernels::StepTable*> stepping_kernels(Backend backend, const Rules& rules);

/// Whether a layout's observations are floats rather than bytes.
constexpr bool has_floats(Layout layout) { return layout == Layout::openspiel; }

std::size_t observation_bytes(Layout layout, BoardSize size);
kernels::ObservationFormat observation_format(Layout layout);
kernels::StepSettings step_settings(BoardSize size, const Rules& rules, Layout layout,
                                    int max_moves = 0);

}  // namespace hoshi::detail::batch
