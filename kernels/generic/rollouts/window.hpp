// The 5×5 points round the last move, and the table indices of the 3×3 patterns inside them.
#pragma once

#include <cstdint>

#include "generic/chain_board/grid.hpp"
#include "simd/bytes.hpp"
#include "simd/compress.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Cuts the 5×5 round a point out of bitboards in memory, as bit 5 × row + column. Points off the
/// board hold anything. It reads up to 8 bytes before a bitboard and 16 after it.
template <int words>
class Window {
 public:
  Window(const Grid<words>& grid, long centre)
      : columns_(grid.stride()),
        rows_mask_(grid.three_rows_of_five()),
        upper_(centre - 2 * columns_ - 2),
        lower_(upper_ + 3 * columns_) {}

  std::uint64_t read(const Bitboard<words>& plane) const {
    return three_rows(plane, upper_) | three_rows(plane, lower_) << 15;
  }

  /// Only the three rows in the middle.
  std::uint64_t read_middle(const Bitboard<words>& plane) const {
    return three_rows(plane, upper_ + columns_) << 5;
  }

 private:
  std::uint64_t three_rows(const Bitboard<words>& plane, long first) const {
    const std::uint64_t bits =
        bytes::load<std::uint64_t>(plane.data() + (first >> 3)) >> (first & 7);
    // On a narrower board the rows overlap. The wider bitboards hold no such board.
    if (has_fast_compress && (words > 2 || columns_ >= 5)) [[likely]] {
      return compress(bits, rows_mask_);
    }
    return (bits & 31) | (bits >> columns_ & 31) << 5 | (bits >> 2 * columns_ & 31) << 10;
  }

  long columns_;
  std::uint64_t rows_mask_;
  long upper_;
  long lower_;
};

/// The indices of TacticalWeights for the eight points round the centre of a window.
class Patterns {
 public:
  static constexpr int centre = 12;

  Patterns(std::uint64_t on_board, std::uint64_t enemy, std::uint64_t empty, std::uint64_t in_atari,
           std::uint64_t short_of_liberties, std::uint64_t barred) {
    const std::uint64_t stones = on_board & ~empty;
    const std::uint64_t enemy_or_edge = (enemy | ~on_board) & whole;
    const std::uint64_t not_two_liberties = stones & (in_atari | ~short_of_liberties);
    const std::uint64_t playable = compress<ring << 6>(empty & on_board & ~barred);
    colors_ = playable | enemy_or_edge << 8 | stones << 33;
    sides_ = compress<no_corners | no_corners << 32>(enemy_or_edge | not_two_liberties << 32) |
             compress<no_corners>(short_of_liberties & stones) << 42;
  }

  template <int n>
  std::uint64_t shape() const {
    return index<n>(colors_);
  }
  template <int n>
  std::uint64_t liberties() const {
    return index<8 + n>(sides_);
  }

 private:
  static constexpr std::uint64_t whole = 0x1ffffff;
  // The neighbours of the point at bit 6.
  static constexpr std::uint64_t ring = 0x1ca7;
  static constexpr std::uint64_t cross = 0x8a2;
  // No side lies in a corner of the window, and without the corners three windows fit a word.
  static constexpr std::uint64_t no_corners = whole & ~0x1100011;

  struct Masks {
    std::uint64_t at[16];
  };

  static constexpr Masks masks = [] {
    Masks all{};
    for (int n = 0; n < 8; ++n) {
      const int cell = n < 4 ? n : n + 1;
      const int shift = 5 * (cell / 3) + cell % 3;
      const std::uint64_t four = compress_slowly(cross << shift, no_corners);
      all.at[n] = 1U << n | ring << shift << 8 | ring << shift << 33;
      all.at[8 + n] = four | four << 21 | four << 42;
    }
    return all;
  }();

  template <int number>
  std::uint64_t index(std::uint64_t word) const {
    // From memory, a mask takes neither an instruction nor a register.
    if constexpr (has_fast_compress) return compress(word, stored_masks_->at[number]);
    return compress<masks.at[number]>(word);
  }

  const Masks* stored_masks_ = opaque(&masks);
  std::uint64_t colors_;
  std::uint64_t sides_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
