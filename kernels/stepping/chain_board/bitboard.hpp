// One plane of one board as a long number in registers. Bit i is the point of action i, so a mask
// or a plane of an observation is these bits in their order.
#pragma once

#include <cstdint>

#include "hoshi_kernels/kernels.hpp"
#include "simd/limbs.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int words>
class Bitboard {
 public:
  static constexpr int capacity = 64 * words;

  /// Reads sizeof(Bitboard) bytes from any address.
  static Bitboard load(const void* bytes) {
    return from_parts([&](int i) {
      Part part;
      __builtin_memcpy(&part, static_cast<const char*>(bytes) + i * sizeof(Part), sizeof(Part));
      return part;
    });
  }

  static Bitboard of(std::uint64_t low, std::uint64_t high) {
    static_assert(parts == 1 && run == 2);
    return from_parts([&](int /*i*/) { return Part{low, high}; });
  }

  friend Bitboard operator&(const Bitboard& a, const Bitboard& b) {
    return from_parts([&](int i) { return a.parts_[i] & b.parts_[i]; });
  }
  friend Bitboard operator|(const Bitboard& a, const Bitboard& b) {
    return from_parts([&](int i) { return a.parts_[i] | b.parts_[i]; });
  }
  friend Bitboard operator^(const Bitboard& a, const Bitboard& b) {
    return from_parts([&](int i) { return a.parts_[i] ^ b.parts_[i]; });
  }
  friend Bitboard operator-(const Bitboard& a, const Bitboard& b) {
    return from_parts([&](int i) { return a.parts_[i] & ~b.parts_[i]; });
  }
  Bitboard operator~() const {
    return from_parts([&](int i) { return ~parts_[i]; });
  }
  Bitboard& operator|=(const Bitboard& other) { return *this = *this | other; }
  Bitboard& operator-=(const Bitboard& other) { return *this = *this - other; }
  bool operator==(const Bitboard& other) const { return !(*this ^ other).any(); }

  /// Shifts by 1 to 63 bits.
  Bitboard operator<<(int count) const {
    return from_parts([&](int i) {
      const Part below = Run::from_below(i > 0 ? parts_[i - 1] : Part{}, parts_[i]);
      return parts_[i] << count | below >> (64 - count);
    });
  }
  Bitboard operator>>(int count) const {
    return from_parts([&](int i) {
      const Part above = Run::from_above(parts_[i], i + 1 < parts ? parts_[i + 1] : Part{});
      return parts_[i] >> count | above << (64 - count);
    });
  }

  /// ANDs every word with `mask`.
  Bitboard masked(std::uint64_t mask) const {
    return from_parts([&](int i) { return parts_[i] & mask; });
  }
  /// These points if `condition` holds and otherwise none, without a branch.
  Bitboard only_if(bool condition) const { return masked(-std::uint64_t{condition}); }

  bool any() const {
    Part folded = parts_[0];
    for (int i = 1; i < parts; ++i) folded |= parts_[i];
    return Run::any(folded);
  }

  bool has(long point) const { return (word(point >> 6) >> (point & 63) & 1) != 0; }

  int count() const {
    const Words stored(*this);
    int total = 0;
#pragma GCC unroll 16
    for (int i = 0; i < words; ++i) total += __builtin_popcountll(stored[i]);
    return total;
  }

  /// The lowest point; there must be one.
  int first() const {
    const int index = __builtin_ctz(used_words());
    return 64 * index + __builtin_ctzll(word(index));
  }

  /// Point number `rank_of(count())`, from 0. There must be one.
  template <class RankOf>
  int select(RankOf rank_of) const {
    // Five running totals fit a word, in fields of 11 bits whose top bits take a comparison.
    constexpr int group = 5;
    constexpr int width = 11;
    constexpr std::uint64_t ones = 0x100200400801;
    constexpr std::uint64_t tops = ones << (width - 1);
    if constexpr (words <= group + 1) {
      const Words stored(*this);
      std::uint64_t totals = 0;
#pragma GCC unroll 16
      for (int i = 0; i + 1 < words; ++i) {
        totals += static_cast<std::uint64_t>(__builtin_popcountll(stored[i])) << width * i;
      }
      totals *= ones;
      const auto field = [&](std::uint64_t fields, int i) { return fields >> width * i & 1023; };
      const std::uint64_t rank = rank_of(static_cast<int>(field(totals, words - 2)) +
                                         __builtin_popcountll(stored[words - 1]));
      constexpr std::uint64_t compared = tops >> width * (group + 1 - words);
      const int index = __builtin_popcountll(((rank * ones | tops) - totals) & compared);
      const auto rest = static_cast<int>(rank - (totals << width >> width * index & 511));
      return 64 * index + select_bit(stored[index], rest);
    } else {
      int rank = rank_of(count());
      int index = 0;
      for (; rank >= __builtin_popcountll(word(index)); ++index) {
        rank -= __builtin_popcountll(word(index));
      }
      return 64 * index + select_bit(word(index), rank);
    }
  }

  /// Visits the points in rising order. It is one loop, so that only its end is mispredicted.
  template <class Visit>
  void for_each(Visit visit) const {
    Words rest(*this);
    for (unsigned used = used_words(); used != 0;) {
      const long index = __builtin_ctzll(used);
      const std::uint64_t bits = rest[index];
      rest.set(index, bits & (bits - 1));
      used &= used - ((bits & (bits - 1)) == 0 ? 1 : 0);
      visit(64 * index + long{__builtin_ctzll(bits)});
    }
  }

  const std::uint8_t* data() const { return reinterpret_cast<const std::uint8_t*>(parts_); }

 private:
  static constexpr int widest = sizeof(Bits) / sizeof(std::uint64_t);
  static constexpr int run = words == 2 && widest > 2 ? 2 : widest;
  static constexpr int parts = (words + run - 1) / run;
  using Run = Limb<run>;
  using Part = typename Run::Type;

  /// A copy in memory. The compiler would otherwise take the words out with slower shuffles.
  class Words {
   public:
    explicit Words(const Bitboard& board) {
      for (int i = 0; i < parts; ++i) stored_[i] = board.parts_[i];
      asm("" : "+m"(stored_));
    }
    std::uint64_t operator[](long index) const {
      std::uint64_t value;
      __builtin_memcpy(&value, reinterpret_cast<const char*>(stored_) + 8 * index, 8);
      return value;
    }
    void set(long index, std::uint64_t value) {
      __builtin_memcpy(reinterpret_cast<char*>(stored_) + 8 * index, &value, 8);
    }

   private:
    Part stored_[parts];
  };

  template <class Make>
  [[gnu::always_inline]] static Bitboard from_parts(Make make) {
    Bitboard board;
#pragma GCC unroll 16
    for (int i = 0; i < parts; ++i) board.parts_[i] = make(i);
    return board;
  }

  std::uint64_t word(long index) const {
    std::uint64_t value;
    __builtin_memcpy(&value, data() + sizeof(value) * index, sizeof(value));
    return value;
  }

  unsigned used_words() const {
    unsigned used = 0;
    for (int i = 0; i < parts; ++i) used |= Run::nonzero(parts_[i]) << i * run;
    return used;
  }

  Part parts_[parts];
};

/// The narrowest Bitboard that has a bit for each point and one for the pass. Each width takes
/// seconds to compile, so the scalar back end, which no supported machine of today chooses, has
/// only the widest.
constexpr int bitboard_words([[maybe_unused]] int points) {
#ifndef HOSHI_TARGET_SCALAR
  if (points < Bitboard<2>::capacity) return 2;
  if (points < Bitboard<6>::capacity) return 6;
#endif
  return 10;
}

/// Calls `work.operator()<words>()` with the bitboard_words() of a board.
template <class Work>
auto with_bitboard_for(Shape shape, Work work) {
  const int words = bitboard_words(shape.columns * shape.rows);
  if (words == 2) return work.template operator()<bitboard_words(0)>();
  if (words == 6) return work.template operator()<bitboard_words(Bitboard<2>::capacity)>();
  return work.template operator()<10>();
}

}  // namespace hoshi::kernels::HOSHI_TARGET
