// The 5×5 points round the last move, and the table indices of the 3×3 patterns inside them.
#pragma once

#include <cstdint>

#include "generic/chain_board/grid.hpp"
#include "simd/bytes.hpp"
#include "simd/compress.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Cuts squares out of bitboards in memory. It reads up to 8 bytes before one and 16 after it.
class WindowReader {
 public:
  explicit WindowReader(int columns)
      : columns_(columns),
        fives_(31 * (1 | std::uint64_t{1} << columns | std::uint64_t{1} << 2 * columns)) {}

  /// Bit 5 × row + column of the square of five rows, or of three, whose first row starts at the
  /// bit `corner`. Points off the board hold anything.
  template <int rows>
  std::uint32_t read(const std::uint8_t* plane, long corner) const {
    const std::uint32_t top = three_rows(plane, corner);
    if constexpr (rows == 3) return top;
    return top | three_rows(plane, corner + 3 * columns_) << 15;
  }

 private:
  std::uint32_t three_rows(const std::uint8_t* plane, long first) const {
    const std::uint64_t bits = bytes::load<std::uint64_t>(plane + (first >> 3)) >> (first & 7);
    // On a narrower board the rows overlap.
    if (has_fast_compress && columns_ >= 5) [[likely]] {
      return static_cast<std::uint32_t>(compress(bits, fives_));
    }
    return static_cast<std::uint32_t>((bits & 31) | (bits >> columns_ & 31) << 5 |
                                      (bits >> 2 * columns_ & 31) << 10);
  }

  int columns_;
  std::uint64_t fives_;
};

/// The indices of TacticalWeights for the eight points round the centre of a window.
class Patterns {
 public:
  /// The bit of neighbour number `n` in a window.
  static constexpr int place_of(int n) {
    const int cell = n < 4 ? n : n + 1;
    return 6 + 5 * (cell / 3) + cell % 3;
  }

  /// Each argument is a window of one of the three bits that describe a side.
  Patterns(std::uint64_t enemy_or_edge, std::uint64_t not_two_liberties,
           std::uint64_t short_of_liberties)
      : colors_(enemy_or_edge | (not_two_liberties | short_of_liberties) << 32),
        sides_(compress<no_corners | no_corners << 32>(enemy_or_edge | not_two_liberties << 32) |
               compress<no_corners>(short_of_liberties) << 42) {}

  template <int n>
  std::uint64_t shape() const {
    constexpr std::uint64_t ring = std::uint64_t{0x1ca7} << (place_of(n) - 6);
    return compress<ring | ring << 32>(colors_);
  }

  template <int n>
  std::uint64_t liberties() const {
    constexpr std::uint64_t cross =
        compress_slowly(std::uint64_t{0x8a2} << (place_of(n) - 6), no_corners);
    return compress<cross | cross << 21 | cross << 42>(sides_);
  }

 private:
  // No side lies in a corner of the window, and without the corners three windows fit a word.
  static constexpr std::uint64_t no_corners = 0x1ffffff & ~0x1100011;

  std::uint64_t colors_;
  std::uint64_t sides_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
