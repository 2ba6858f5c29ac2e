// The one definition of each layout, for every encoder to follow.
#pragma once

#include <span>

#include "hoshi/layout.hpp"
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::detail::batch {

/// The most positions that a layout shows, the present one included.
inline constexpr int max_history = kernels::positions_kept;
/// The most liberties that a layout tells apart.
inline constexpr int max_liberties = kernels::liberties_told_apart;

using kernels::Channel;
using Feature = Channel::Shows;

struct LayoutTable {
  std::span<const Channel> planes;  ///< None for `katago`, which katago_inputs() defines.
  int history;                      ///< How many positions the planes show.
  bool planes_last;                 ///< Whether the shape is (rows, columns, planes).
  bool bottom_up;  ///< Whether row 0 is the bottom row, in planes and actions alike.
};

const LayoutTable& table_of(Layout layout);

/// Fails for a layout whose planes are not Channels, which are all that the stepping kernels write.
Result<void> check_has_channels(Layout layout);

}  // namespace hoshi::detail::batch
