#include "queue_fill.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace hoshi::bench {

ByteBoard::ByteBoard(BoardSize size, const Stones& stones)
    : stride_(size.columns() + 1),
      cell_count_((size.rows() + 2) * stride_ + 1),
      stone_lead_(stones.black.size() - stones.white.size()) {
  cells_.fill(edge);
  for (const Point point : PointSet::all(size)) cells_[cell_of(point)] = empty;
  for (const Point point : stones.black) cells_[cell_of(point)] = black;
  for (const Point point : stones.white) cells_[cell_of(point)] = white;
}

int ByteBoard::count_area(Cells& owners) const {
  const int stride = stride_;
  const int cell_count = cell_count_;
  std::copy_n(cells_.begin(), cell_count, owners.begin());
  Cells unvisited;
  for (int cell = 0; cell < cell_count; ++cell) unvisited[cell] = cells_[cell] == empty;

  std::array<std::uint16_t, max_cells> queue;
  int lead = stone_lead_;
  std::uint8_t* start = unvisited.data();
  std::uint8_t* const end = start + cell_count;
  while ((start = static_cast<std::uint8_t*>(std::memchr(start, 1, end - start))) != nullptr) {
    *start = 0;
    queue[0] = static_cast<std::uint16_t>(start - unvisited.data());
    int length = 1;
    unsigned borders = 0;
    for (int head = 0; head < length; ++head) {
      const int cell = queue[head];
      for (const int side : {cell - stride, cell - 1, cell + 1, cell + stride}) {
        // Without a branch, which would often be mispredicted.
        borders |= cells_[side];
        queue[length] = static_cast<std::uint16_t>(side);
        length += std::exchange(unvisited[side], 0);
      }
    }

    const auto owner = static_cast<std::uint8_t>(borders & (black | white));
    if (owner != black && owner != white) continue;
    lead += owner == black ? length : -length;
    for (int index = 0; index < length; ++index) owners[queue[index]] = owner;
  }
  return lead;
}

}  // namespace hoshi::bench
