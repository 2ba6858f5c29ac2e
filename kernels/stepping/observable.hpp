// What an observation is made from.
#pragma once

#include <cstdint>

#include "hoshi_kernels/stepping.hpp"
#include "simd/bytes.hpp"
#include "stepping/chain_board/board_planes.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

/// The last eight positions: a byte for each colour and point, in which bit n tells whether a stone
/// stood there n moves ago.
template <int words>
class RecentPositions {
 public:
  const std::uint8_t* of(Side side) const { return cells_[side]; }

  /// Takes a position and those before it.
  void assign(const BitGrid<words>& grid, const HistoryEntry& latest, int count = positions_kept) {
    Bitboard<words> stones[positions_kept][2];
    int found = 0;
    for (const HistoryEntry* entry = &latest; entry != nullptr && found < count;
         entry = entry->previous) {
      for (int side = black; side <= white; ++side)
        stones[found][side] = grid.pack(entry->stones.of[side]);
      ++found;
    }
    for (int i = 0; i * bytes::width < grid.points(); ++i) {
      for (int side = black; side <= white; ++side) {
        Bits cells = none();
        for (int age = found - 1; age >= 0; --age) {
          cells = bytes::doubled(cells) | bytes::spread(stones[age][side].data(), i);
        }
        bytes::store(cells_[side] + i * bytes::width, cells);
      }
    }
  }

  void push(long points, const Bitboard<words> (&stones)[2]) {
    for (int i = 0; i * bytes::width < points; ++i) {
      for (int side = black; side <= white; ++side) {
        std::uint8_t* const cells = cells_[side] + i * bytes::width;
        bytes::store(cells,
                     bytes::doubled(bytes::load(cells)) | bytes::spread(stones[side].data(), i));
      }
    }
  }

 private:
  alignas(games_alignment) std::uint8_t cells_[2][Bitboard<words>::capacity];
};

template <int words>
struct Observable {
  const BoardPlanes<words>& board;
  const RecentPositions<words>& recent;
  const Bitboard<words>& banned;
  Side to_move;
  bool after_pass;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
