// The ways to colour the points of a tiny board, numbered in base 3.
#pragma once

#include <cstdint>

#include "hoshi/point_set.hpp"

namespace hoshi::detail::board {

/// 3 to the power of the points, of which there may be 40 at most.
constexpr std::uint64_t coloring_count(int points) {
  std::uint64_t count = 1;
  for (int index = 0; index < points; ++index) count *= 3;
  return count;
}

constexpr Stones coloring(BoardSize size, std::uint64_t number) {
  Stones stones;
  for (int index = 0; number > 0; ++index, number /= 3) {
    if (number % 3 == 1) stones.black.insert(size.point(index));
    if (number % 3 == 2) stones.white.insert(size.point(index));
  }
  return stones;
}

/// The inverse of coloring().
constexpr std::uint64_t number_of(BoardSize size, const Stones& stones) {
  std::uint64_t number = 0;
  for (int index = size.points() - 1; index >= 0; --index) {
    const Point point = size.point(index);
    number = 3 * number + (stones.black.contains(point) ? 1 : stones.white.contains(point) ? 2 : 0);
  }
  return number;
}

}  // namespace hoshi::detail::board
