// The table indices of the 3×3 patterns of the eight points round the last move.
#pragma once

#include <cstdint>

#include "stepping/chain_board/board_planes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Indices of TacticalWeights. For a point that is off the board, occupied or barred they lead to
/// the score `closed`.
class Patterns {
 public:
  /// `barred` has a byte for each of the eight. `board` must have 8 bytes of some object before it
  /// and 16 after it, as the reads cross its ends.
  template <int words>
  void read(const BitGrid<words>& grid, long last_move, const BoardPlanes<words>& board,
            const Bitboard<words>& enemy, std::uint64_t barred) {
    const auto rings = grid.rings(last_move);
    const std::uint64_t stones = rings.on_board & ~rings.read(board.empty);
    const std::uint64_t in_atari = rings.read(board.in_atari());
    const std::uint64_t short_of_liberties = rings.read(board.at_most[1]);
    const std::uint64_t enemy_or_edge = rings.read(enemy) | ~rings.on_board;

    const std::uint64_t on_sides = stones & side_bits;
    const std::uint64_t liberties =
        (on_sides & (in_atari | ~short_of_liberties)) | (on_sides & short_of_liberties) << 4;
    const Words shapes = interleave(enemy_or_edge, stones);
    const Words crosses = interleave(liberties, enemy_or_edge & side_bits);

    // Each of the eight points is a side of another, which tells whether it is empty.
    const Words beside = __builtin_shufflevector(shapes, shapes, 1, 0, 1, 0, 2, 6, 5, 6);
    const Words stone_or_edge = Words{west, east, east, south, south, west, east, east} * 0x101;
    const auto is_free =
        __builtin_bit_cast(Words, ((beside & stone_or_edge) | interleave(barred, 0)) == 0);
    // With the edge on every side, a point counts as an eye.
    store(shapes & is_free, shapes_);
    store((crosses & is_free) | (~is_free & 0xf00), liberties_);
  }

  std::size_t shape(int reply) const { return shapes_[reply]; }
  std::size_t liberties(int reply) const { return liberties_[reply]; }

 private:
  static constexpr std::uint64_t side_bits = 0x0f * bytes::ones;

  using Words = std::uint16_t __attribute__((vector_size(16)));
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  using Pair = std::uint64_t __attribute__((vector_size(16)));

  enum : std::uint16_t { north = 1, west = 2, east = 4, south = 8 };

  static void store(Words indices, std::uint16_t (&to)[8]) {
    __builtin_memcpy(to, &indices, sizeof(to));
  }

  static Bytes bytes_of(std::uint64_t word) { return __builtin_bit_cast(Bytes, Pair{word, 0}); }

  /// Byte i of each word becomes half of element i.
  static Words interleave(std::uint64_t low, std::uint64_t high) {
    return __builtin_bit_cast(
        Words, __builtin_shufflevector(bytes_of(low), bytes_of(high), 0, 16, 1, 17, 2, 18, 3, 19, 4,
                                       20, 5, 21, 6, 22, 7, 23));
  }

  alignas(16) std::uint16_t shapes_[8];
  std::uint16_t liberties_[8];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
