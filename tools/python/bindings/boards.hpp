// Boards as NumPy arrays of the shape (count, rows, columns): 1 is Black and -1 is White.
#pragma once

#include <nanobind/ndarray.h>

#include <algorithm>
#include <cstdint>

#include "hoshi/point_set.hpp"

namespace hoshi::python {

using Boards = nanobind::ndarray<const std::int8_t, nanobind::ndim<3>, nanobind::c_contig,
                                 nanobind::device::cpu>;

inline BoardSize size_of(const Boards& boards) {
  const auto side = [&](int axis) {
    return static_cast<int>(std::min<std::size_t>(boards.shape(axis), 1 << 30));
  };
  return *BoardSize::of(side(2), side(1));
}

inline Stones stones_of(const Boards& boards, std::size_t index) {
  const BoardSize size = size_of(boards);
  const std::int8_t* cell = boards.data() + index * size.points();
  Stones stones;
  for (int row = 0; row < size.rows(); ++row) {
    for (int column = 0; column < size.columns(); ++column, ++cell) {
      if (*cell != 0) (*cell > 0 ? stones.black : stones.white).insert(Point(column, row));
    }
  }
  return stones;
}

}  // namespace hoshi::python
