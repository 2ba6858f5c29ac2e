// A Layout in the form that the stepping kernels take.
#pragma once

#include <cstddef>

#include "hoshi/backend.hpp"
#include "hoshi/layout.hpp"
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::detail::batch {

/// Returns the stepping kernels of a back end. Fails for the reference, which has none.
Result<const kernels::StepTable*> stepping_kernels(Backend backend);
/// Also fails for the options of Rules that only TreePositions follow.
Result<const kernels::StepTable*> stepping_kernels(Backend backend, const Rules& rules);

/// Whether a layout's observations are floats rather than bytes.
constexpr bool has_floats(Layout layout) { return layout == Layout::openspiel; }

std::size_t observation_bytes(Layout layout, BoardSize size);
kernels::ObservationFormat observation_format(Layout layout);
kernels::StepSettings step_settings(BoardSize size, const Rules& rules, Layout layout,
                                    int max_moves = 0);

}  // namespace hoshi::detail::batch
