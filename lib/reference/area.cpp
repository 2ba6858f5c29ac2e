#include "reference/area.hpp"

#include <array>
#include <bit>

namespace hoshi::reference {
namespace {

/// The points of two sets on one row: the first's in the low half, the second's in the high.
/// `--verify scores` counts every game here, so both colours are handled at once.
using RowPair = std::uint64_t;

RowPair pair_of(std::uint32_t first, std::uint32_t second) { return RowPair{second} << 32 | first; }
RowPair swapped(RowPair pair) { return std::rotl(pair, 32); }

/// Two sets by row, with an empty row above and below.
class Rows {
 public:
  /// Leaves the rows of the board to be written.
  explicit Rows(BoardSize size) { (*this)[-1] = (*this)[size.rows()] = 0; }

  RowPair& operator[](int row) { return rows_[row + 1]; }
  RowPair operator[](int row) const { return rows_[row + 1]; }

  ByColor<PointSet> sets(BoardSize size) const {
    const auto half = [&](int shift) {
      std::array<std::uint32_t, max_side> words{};
      for (int row = 0; row < size.rows(); ++row)
        words[row] = static_cast<std::uint32_t>((*this)[row] >> shift);
      return std::bit_cast<PointSet>(words);
    };
    return {half(0), half(32)};
  }

 private:
  std::array<RowPair, max_side + 2> rows_;
};

struct Layers {
  Rows stones;
  Rows empty;  ///< In both halves.

  Layers(BoardSize size, const Stones& of) : stones(size), empty(size) {
    for (int row = 0; row < size.rows(); ++row) {
      const std::uint32_t free =
          ((1U << size.columns()) - 1) & ~(of.black.row(row) | of.white.row(row));
      stones[row] = pair_of(of.black.row(row), of.white.row(row));
      empty[row] = pair_of(free, free);
    }
  }
};

/// Adds to `reached` its neighbours in `through`, until there are no more.
void flood(BoardSize size, Rows& reached, const Rows& through) {
  for (RowPair added = 1; added != 0;) {
    added = 0;
    for (int row = 0; row < size.rows(); ++row) {
      const RowPair here = reached[row];
      const RowPair neighbors = reached[row - 1] | (reached[row + 1] | here << 1 | here >> 1);
      reached[row] = here | (neighbors & through[row]);
      added |= reached[row] ^ here;
    }
  }
}

}  // namespace

PointSet component(const PointSet& points, Point start) {
  const BoardSize largest = *BoardSize::square(max_side);
  Rows reached = Layers(largest, {{start}, {}}).stones;
  const Rows through = Layers(largest, {points, {}}).stones;
  flood(largest, reached, through);
  return reached.sets(largest).black;
}

std::optional<Point> stone_without_liberty(BoardSize size, const Stones& stones) {
  auto [by_color, reached] = Layers(size, stones);
  flood(size, reached, by_color);
  for (int row = 0; row < size.rows(); ++row) {
    if (const RowPair dead = by_color[row] & ~reached[row])
      return Point(std::countr_zero(dead) % 32, row);
  }
  return std::nullopt;
}

ByColor<PointSet> area(BoardSize size, const Stones& stones) {
  auto [reached, empty] = Layers(size, stones);
  flood(size, reached, empty);
  for (int row = 0; row < size.rows(); ++row) reached[row] &= ~swapped(reached[row]);
  return reached.sets(size);
}

}  // namespace hoshi::reference
