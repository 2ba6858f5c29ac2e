// One plane of one board as a long number in registers. Bit i is the point of action i, so a mask
// or a plane of an observation is these bits in their order.
#pragma once

#include <cstdint>

#include "hoshi_kernels/stepping.hpp"
#include "simd/limbs.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

template <int words>
class Bitboard {
 public:
  static constexpr int capacity = 64 * words;

  static Bitboard of(int point) {
    const std::uint64_t place = point >> 6;
    const Part bit = Part{} + (std::uint64_t{1} << (point & 63));
    return made([&](int i) { return Run::numbers() + i * run == place ? bit : Part{}; });
  }

  friend Bitboard operator&(const Bitboard& a, const Bitboard& b) {
    return made([&](int i) { return a.parts_[i] & b.parts_[i]; });
  }
  friend Bitboard operator|(const Bitboard& a, const Bitboard& b) {
    return made([&](int i) { return a.parts_[i] | b.parts_[i]; });
  }
  friend Bitboard operator^(const Bitboard& a, const Bitboard& b) {
    return made([&](int i) { return a.parts_[i] ^ b.parts_[i]; });
  }
  friend Bitboard operator-(const Bitboard& a, const Bitboard& b) {
    return made([&](int i) { return a.parts_[i] & ~b.parts_[i]; });
  }
  Bitboard& operator|=(const Bitboard& other) { return *this = *this | other; }
  Bitboard& operator-=(const Bitboard& other) { return *this = *this - other; }
  bool operator==(const Bitboard& other) const { return !(*this ^ other).any(); }

  /// Shifts by 1 to 63 bits.
  Bitboard operator<<(int count) const {
    return made([&](int i) {
      const Part below = Run::from_below(i > 0 ? parts_[i - 1] : Part{}, parts_[i]);
      return parts_[i] << count | below >> (64 - count);
    });
  }
  Bitboard operator>>(int count) const {
    return made([&](int i) {
      const Part above = Run::from_above(parts_[i], i + 1 < parts ? parts_[i + 1] : Part{});
      return parts_[i] >> count | above << (64 - count);
    });
  }

  /// These points if `condition` holds and otherwise none, without a branch.
  Bitboard only_if(bool condition) const {
    const std::uint64_t mask = -std::uint64_t{condition};
    return made([&](int i) { return parts_[i] & mask; });
  }

  bool any() const {
    Part folded = parts_[0];
    for (int i = 1; i < parts; ++i) folded |= parts_[i];
    return Run::nonzero(folded) != 0;
  }

  bool has(int point) const { return (data()[point >> 3] >> (point & 7) & 1) != 0; }

  int count() const {
    int total = 0;
#pragma GCC unroll 16
    for (int i = 0; i < words; ++i) total += __builtin_popcountll(word(i));
    return total;
  }

  /// The count if it is 0 or 1, and otherwise 2.
  int count_to_two() const {
    const unsigned used = used_words();
    const Bitboard but_lowest = made([&](int i) { return parts_[i] & (parts_[i] - 1); });
    const bool several = ((used & (used - 1)) != 0) | but_lowest.any();
    return (used != 0 ? 1 : 0) + (several ? 1 : 0);
  }

  /// The lowest point; there must be one.
  int first() const {
    const int index = __builtin_ctz(used_words());
    return 64 * index + __builtin_ctzll(word(index));
  }

  /// Point number `rank`, from 0.
  int select(int rank) const {
    int index = 0;
    int skipped = 0;
    int seen = 0;
    for (int i = 0; i + 1 < words; ++i) {
      const int here = __builtin_popcountll(word(i));
      seen += here;
      const int is_before = seen <= rank ? 1 : 0;
      index += is_before;
      skipped += is_before * here;
    }
    return 64 * index + select_bit(word(index), rank - skipped);
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (unsigned used = used_words(); used != 0; used &= used - 1) {
      const int index = __builtin_ctz(used);
      for (std::uint64_t rest = word(index); rest != 0; rest &= rest - 1) {
        visit(64 * index + __builtin_ctzll(rest));
      }
    }
  }

  const std::uint8_t* data() const { return reinterpret_cast<const std::uint8_t*>(parts_); }

 private:
  static constexpr int widest = sizeof(Bits) / sizeof(std::uint64_t);
  static constexpr int run = words < widest ? words : widest;
  static constexpr int parts = words / run;
  using Run = Limb<run>;
  using Part = typename Run::Type;

  template <class Make>
  [[gnu::always_inline]] static Bitboard made(Make make) {
    Bitboard board;
#pragma GCC unroll 16
    for (int i = 0; i < parts; ++i) board.parts_[i] = make(i);
    return board;
  }

  std::uint64_t word(int index) const {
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

/// Which bits of a Bitboard are on the board, and which are neighbours.
template <int words>
struct Grid {
  using Points = Bitboard<words>;

  explicit Grid(Shape shape) : columns(shape.columns), points(shape.columns * shape.rows) {
    Points first_column{};
    for (int point = 0; point < points; point += columns) first_column |= Points::of(point);
    Points last_column = first_column;
    all = first_column;
    for (int column = 1; column < columns; ++column) all |= last_column = last_column << 1;
    has_left = all - first_column;
    has_right = all - last_column;
  }

  /// The neighbours of some points, and perhaps bits beyond the board.
  Points beside(const Points& some) const {
    return (some & has_right) << 1 | (some & has_left) >> 1 | some << columns | some >> columns;
  }

  Points all;
  Points has_left;
  Points has_right;
  int columns;
  int points;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
