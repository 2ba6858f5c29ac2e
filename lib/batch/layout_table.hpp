// The one definition of each layout, for every encoder to follow.
#pragma once

#include <span>

#include "hoshi/layout.hpp"
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::detail::batch {

/// The most positions that a layout shows, the present one included.
inline constexpr int max_history = kernels::positions_kept;

using kernels::Channel;
using Feature = Channel::Shows;

struct LayoutTable {
  std::span<const Channel> planes;  ///< None for `katago`, which katago_inputs() defines.
  bool planes_last;                 ///< Whether the shape is (rows, columns, planes).
  bool bottom_up;  ///< Whether row 0 is the bottom row, in planes and actions alike.
};

const LayoutTable& table_of(Layout layout);

int plane_count(Layout layout);
/// Returns the number of elements in shape().
inline std::size_t element_count(Layout layout, BoardSize size) {
  return static_cast<std::size_t>(plane_count(layout)) * size.points();
}

}  // namespace hoshi::detail::batch
