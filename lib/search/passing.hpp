#pragma once

#include <cstdint>

#include "core/random.hpp"
#include "life/pattern_board.hpp"

namespace hoshi::detail {

/// How near a game is to its count.
enum class Stage : std::uint8_t {
  open,     ///< The mover can still play on a point that is nobody's.
  closed,   ///< No such point is left, but playouts do not always agree with the count.
  settled,  ///< Playouts agree with the count, so there is nothing to play for.
};

/// With `capture_dead` the count is of the board as it stands, and otherwise without the stones
/// that playouts capture.
Stage stage_of(const PatternBoard& position, Color to_move, bool capture_dead, Random& random);

}  // namespace hoshi::detail
