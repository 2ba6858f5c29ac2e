// Which stream of uniform games a board gets.
#pragma once

#include "hoshi/point.hpp"

namespace hoshi::detail {

/// The bit-sliced kernel of stream 1 is the faster up to 13×13, and the queue kernel of stream 3
/// beyond. The CPU has no say, so that a seed gives the same games everywhere.
constexpr int uniform_stream(BoardSize size) { return size.points() <= 13 * 13 ? 1 : 3; }

}  // namespace hoshi::detail
