#include "queue_fill.hpp"

#include <algorithm>
#include <cstring>

namespace hoshi::bench {

ByteBoard::ByteBoard(BoardSize size, const Stones& stones)
    : stride_(size.columns() + 1),
      cell_count_((size.rows() + 2) * stride_ + 1),
      stone_lead_(stones.black.size() - stones.white.size()) {
  cells_.fill(neither);
  for (const Point point : PointSet::all(size)) cells_[cell_of(point)] = empty;
  for (const Point point : stones.black) cells_[cell_of(point)] = black;
  for (const Point point : stones.white) cells_[cell_of(point)] = white;
}

int ByteBoard::count_area(Cells& owners) const {
  // Each empty point enters the queue once. Until its region is whole it is marked `neither`.
  std::array<std::uint16_t, max_cells> queue;
  std::uint8_t* const cells = owners.data();
  std::copy_n(cells_.begin(), cell_count_, cells);
  const int stride = stride_;
  const int cell_count = cell_count_;
  int lead = stone_lead_;
  for (int start = 0;;) {
    const void* const found = std::memchr(cells + start, empty, cell_count - start);
    if (found == nullptr) return lead;
    start = static_cast<int>(static_cast<const std::uint8_t*>(found) - cells);

    cells[start] = neither;
    queue[0] = static_cast<std::uint16_t>(start);
    int length = 1;
    unsigned borders = 0;
    for (int head = 0; head < length; ++head) {
      const int cell = queue[head];
      for (const int side : {cell - stride, cell - 1, cell + 1, cell + stride}) {
        // Without a branch, which would be mispredicted every other time.
        const unsigned content = cells[side];
        borders |= content;
        queue[length] = static_cast<std::uint16_t>(side);
        length += content == empty;
        cells[side] = static_cast<std::uint8_t>(content | (content == empty) * neither);
      }
    }

    const auto owner = static_cast<std::uint8_t>(borders & (black | white));
    if (owner != black && owner != white) continue;
    lead += owner == black ? length : -length;
    for (int index = 0; index < length; ++index) cells[queue[index]] = owner;
  }
}

}  // namespace hoshi::bench
