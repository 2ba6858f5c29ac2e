// The one definition of each layout, for every encoder to follow.
#pragma once

#include <cstdint>
#include <span>

#include "hoshi/layout.hpp"

namespace hoshi::detail::batch {

/// The most positions that a layout shows, the present one included.
inline constexpr int max_history = 8;
/// The most liberties that a layout tells apart.
inline constexpr int max_liberties = 3;

enum class Feature : std::uint8_t {
  own,    ///< The mover's stones `n` moves ago. A pass is a move; before the game there are none.
  other,  ///< The opponent's.
  black,
  white,
  empty,
  own_liberties,    ///< The mover's stones whose chain has exactly `n` liberties.
  other_liberties,  ///< The opponent's.
  banned,           ///< The points where only ko or superko forbids the mover a stone.
  // The rest are the same on every point.
  black_to_move,
  white_to_move,
  after_pass,
  ones,
};

struct Plane {
  Feature feature;
  std::uint8_t n = 0;
};

struct LayoutTable {
  std::span<const Plane> planes;
  int history;       ///< How many positions the planes show.
  bool planes_last;  ///< Whether the shape is (rows, columns, planes).
  bool bottom_up;    ///< Whether row 0 is the bottom row, in planes and actions alike.
};

const LayoutTable& table_of(Layout layout);

}  // namespace hoshi::detail::batch
