// Which stream of uniform games a board gets.
#pragma once

#include "hoshi/point.hpp"

namespace hoshi::detail {

/// From 18×18 on, the queue kernel of stream 3 is the faster on every back end. The CPU has no say,
/// so that a seed gives the same games everywhere.
constexpr int uniform_stream(BoardSize size) { return size.points() < 18 * 18 ? 1 : 3; }

}  // namespace hoshi::detail
