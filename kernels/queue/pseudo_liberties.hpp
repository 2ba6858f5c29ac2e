// A chain's liberties in eight bytes, which tell exactly whether it is in atari, and where.
//
// A chain keeps the count of its pseudo-liberties, their sum and the sum of their squares. The
// points are all the same if, and only if, they have no variance, and the mean is then the liberty.
#pragma once

#include "queue/lanes.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue {

/// Four words. The sums may wrap round, but only while the count is too high for an atari.
using Chain = std::uint16_t __attribute__((vector_size(8)));

namespace field {
inline constexpr int head = 0;     ///< What the board wants to know beside the liberties.
inline constexpr int count = 1;    ///< Of the pseudo-liberties.
inline constexpr int sum = 2;      ///< Of their columns, and above it of their rows.
inline constexpr int squares = 3;  ///< The sum of the squares of both.
}  // namespace field

/// The most contacts that a chain can have with one point.
inline constexpr int most_contacts = 4;

/// Clockwise from the north, which is the order in which the policy breaks ties.
template <class L>
inline constexpr int clockwise[] = {-L::stride, 1, L::stride, -1};

/// What a contact with each empty point adds to a chain.
template <class L>
inline constexpr auto contact_with = [] {
  struct {
    alignas(Chain) std::uint16_t fields[L::origin + L::span][4];
    Chain operator[](std::size_t point) const { return load<Chain>(fields[point]); }
  } contacts{};
  for (int y = 0; y < L::limit; ++y) {
    for (int x = 0; x < L::limit; ++x) {
      std::uint16_t* const fields = contacts.fields[L::point_at(y, x)];
      fields[field::count] = 1;
      fields[field::sum] = static_cast<std::uint16_t>(x + 256 * y);
      fields[field::squares] = static_cast<std::uint16_t>(x * x + y * y);
    }
  }
  return contacts;
}();

/// Returns the liberty of a chain in atari.
template <class L>
std::size_t only_liberty(const Chain& chain) {
  static constexpr std::uint16_t half_reciprocals[] = {0, 32768, 16384, 10923, 8192};
  const unsigned sum = chain[field::sum] % 256 + chain[field::sum] / 256 * L::stride;
  return L::origin + (sum * half_reciprocals[chain[field::count]] >> 15);
}

inline bool has_at_most_one_liberty(Chain chain) {
  const auto fields = as<std::uint64_t>(chain);
  const std::uint64_t count = fields >> 16 & 0xffff;
  const std::uint64_t x = fields >> 32 & 255;
  const std::uint64_t y = fields >> 40 & 255;
  return (count <= most_contacts) & (count * (fields >> 48) == x * x + y * y);
}

/// Four chains, with a vector for each field. The upper half of a vector is scrap.
struct FourChains {
  using Masks = std::int16_t __attribute__((vector_size(16)));

  WordBlock head;
  WordBlock count;
  WordBlock sum;
  WordBlock squares;

  [[gnu::always_inline]] static FourChains of(const Chain& a, const Chain& b, const Chain& c,
                                              const Chain& d) {
    const auto zip = [](const Chain& first, const Chain& second) {
      return as<DoubleWordBlock>(
          __builtin_shufflevector(block_of(first), block_of(second), 0, 8, 1, 9, 2, 10, 3, 11));
    };
    const DoubleWordBlock low = __builtin_shufflevector(zip(a, b), zip(c, d), 0, 4, 1, 5);
    const DoubleWordBlock high = __builtin_shufflevector(zip(a, b), zip(c, d), 2, 6, 3, 7);
    return {as<WordBlock>(low), as<WordBlock>(__builtin_shufflevector(low, low, 2, 3, 2, 3)),
            as<WordBlock>(high), as<WordBlock>(__builtin_shufflevector(high, high, 2, 3, 2, 3))};
  }

  static WordBlock block_of(const Chain& chain) {
    using Halves = std::uint64_t __attribute__((vector_size(16)));
    return as<WordBlock>(Halves{load<std::uint64_t>(&chain), 0});
  }

  static WordBlock sum_of_squares(WordBlock points) {
    return (points & 255) * (points & 255) + (points >> 8) * (points >> 8);
  }

  /// Returns bit 16 × i for each chain i of a mask.
  template <class Mask>
  static std::uint64_t bits_of(Mask mask) {
    return load<std::uint64_t>(&mask) & 0x0001000100010001;
  }

  Masks have_at_most_one_liberty() const {
    return (count * squares == sum_of_squares(sum)) &
           (Masks{} + (most_contacts + 1) > as<Masks>(count));
  }

  /// Returns the sum of the four, field by field.
  Chain total() const {
    const auto low =
        as<DoubleWordBlock>(__builtin_shufflevector(head, count, 0, 8, 1, 9, 2, 10, 3, 11));
    const auto high =
        as<DoubleWordBlock>(__builtin_shufflevector(sum, squares, 0, 8, 1, 9, 2, 10, 3, 11));
    const WordBlock two = as<WordBlock>(__builtin_shufflevector(low, high, 0, 4, 1, 5)) +
                          as<WordBlock>(__builtin_shufflevector(low, high, 2, 6, 3, 7));
    const WordBlock one = two + __builtin_shufflevector(two, two, 4, 5, 6, 7, 4, 5, 6, 7);
    return load<Chain>(&one);
  }
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue
