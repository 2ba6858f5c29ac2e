// One position's planes and mask as bytes, for callers that hold no GameBatch.
#pragma once

#include <cstdint>
#include <span>

#include "hoshi/layout.hpp"
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::detail::batch {

/// Writes 0 or 1 for each element of shape(). The `katago` layout has katago_inputs() instead.
void write_planes(const kernels::TreePosition& position, BoardSize size, Layout layout,
                  std::span<std::uint8_t> out);

/// Writes 1 for each legal action of the layout, and 0 for the others.
void write_mask(const kernels::TreePosition& position, BoardSize size, Layout layout,
                std::span<std::uint8_t> out);

}  // namespace hoshi::detail::batch
