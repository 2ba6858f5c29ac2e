#include "reference/area.hpp"

#include <array>
#include <bit>

namespace hoshi::reference {

PointSet reaching(BoardSize size, const PointSet& through, const PointSet& targets) {
  std::array<std::uint32_t, max_side> found{};  // A word for each row, as in a PointSet.
  const auto reached = [&](int row) {
    return row >= 0 && row < size.rows() ? found[row] | targets.row(row) : 0;
  };
  for (std::uint32_t added = 1; added != 0;) {
    added = 0;
    for (int row = 0; row < size.rows(); ++row) {
      const std::uint32_t neighbors =
          reached(row - 1) | reached(row) << 1 | reached(row) >> 1 | reached(row + 1);
      added |= neighbors & through.row(row) & ~found[row];
      found[row] |= neighbors & through.row(row);
    }
  }
  return std::bit_cast<PointSet>(found);
}

PointSet stones_without_liberty(BoardSize size, const Stones& stones) {
  const PointSet empty = PointSet::all(size) - stones.black - stones.white;
  return (stones.black - reaching(size, stones.black, empty)) |
         (stones.white - reaching(size, stones.white, empty));
}

ByColor<PointSet> area(BoardSize size, const Stones& stones) {
  const PointSet empty = PointSet::all(size) - stones.black - stones.white;
  const PointSet reaches_black = reaching(size, empty, stones.black);
  const PointSet reaches_white = reaching(size, empty, stones.white);
  return {stones.black | (reaches_black - reaches_white),
          stones.white | (reaches_white - reaches_black)};
}

}  // namespace hoshi::reference
