// Bit-sliced unsigned integers: one small number for each lane, with ripple-carry arithmetic.
#pragma once

#include "simd/lanes.hpp"
#include "simd/logic.hpp"
#include "sliced/lane_selection.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// The number of bits that it takes to write `value`.
constexpr int width_of(int value) { return value == 0 ? 0 : 1 + width_of(value / 2); }

/// Adds `addend` and `carry` to `bit`, and returns the carry.
inline Bits add_bit(Bits& bit, Bits addend, Bits carry) {
  if constexpr (has_ternary_logic) {
    bit = xor_xor(bit, addend, carry);
    return logic(carry, addend, bit,
                 [](auto x, auto y, auto sum) { return (x & y) | ((x | y) & ~sum); });
  } else {
    const Bits odd = bit ^ addend;
    const Bits both = bit & addend;
    bit = odd ^ carry;
    return both | (odd & carry);
  }
}

/// Takes `subtrahend` and `borrow` from `bit`, and returns the borrow.
inline Bits subtract_bit(Bits& bit, Bits subtrahend, Bits borrow) {
  if constexpr (has_ternary_logic) {
    bit = xor_xor(bit, subtrahend, borrow);
    return logic(borrow, subtrahend, bit,
                 [](auto x, auto y, auto left) { return (x & y) | ((x | y) & left); });
  } else {
    const Bits odd = bit ^ subtrahend;
    const Bits underflow = subtrahend & ~bit;
    bit = odd ^ borrow;
    return underflow | (borrow & ~odd);
  }
}

/// Adds `addend` to `bit`, and returns the carry, which does not wait for the new bit.
inline Bits half_add(Bits& bit, Bits addend) {
  const Bits carry = bit & addend;
  bit ^= addend;
  return carry;
}

inline Bits half_subtract(Bits& bit, Bits subtrahend) {
  const Bits borrow = ~bit & subtrahend;
  bit ^= subtrahend;
  return borrow;
}

template <int width>
struct BitSlicedUInt {
  Bits bit[width];

  static BitSlicedUInt zero() {
    BitSlicedUInt number;
    unrolled<width>([&](int i) { number.bit[i] = none(); });
    return number;
  }

  /// Adds modulo 2^width, with one more in the lanes of `carry`. Returns the lanes that overflow.
  template <int other_width>
  Bits add(const BitSlicedUInt<other_width>& other, Bits carry = none()) {
    unrolled<width>([&](int i) {
      if (i < other_width) {
        carry = add_bit(bit[i], other.bit[i], carry);
      } else {
        carry = half_add(bit[i], carry);
      }
    });
    return carry;
  }

  /// Subtracts modulo 2^width, and returns the lanes that went below zero.
  template <int other_width>
  Bits subtract(const BitSlicedUInt<other_width>& other) {
    Bits borrow = none();
    unrolled<width>([&](int i) {
      if (i < other_width && i > 0) {  // NOLINT(misc-redundant-expression): for a width of 1
        borrow = subtract_bit(bit[i], other.bit[i], borrow);
      } else {
        if (i == 0) borrow = other.bit[0];
        borrow = half_subtract(bit[i], borrow);
      }
    });
    return borrow;
  }

  Bits increment(Bits lanes) {
    unrolled<width>([&](int i) { lanes = half_add(bit[i], lanes); });
    return lanes;
  }

  Bits decrement(Bits lanes) { return subtract(BitSlicedUInt<1>{lanes}); }

  /// Copies the low bits of `other` to some lanes, where this number must be zero.
  template <int other_width>
  void merge(const BitSlicedUInt<other_width>& other, Bits lanes) {
    unrolled<width>([&](int i) { bit[i] |= other.bit[i] & lanes; });
  }

  void clear(Bits lanes) {
    unrolled<width>([&](int i) { bit[i] &= ~lanes; });
  }

  Bits equals(int value) const {
    Bits same = all();
    unrolled<width>([&](int i) { same &= (value >> i & 1) != 0 ? bit[i] : ~bit[i]; });
    return same;
  }

  Bits equals(const BitSlicedUInt& other) const {
    Bits differs = none();
    unrolled<width>([&](int i) { differs |= bit[i] ^ other.bit[i]; });
    return ~differs;
  }

  void replace(Bits lanes, const BitSlicedUInt& other) {
    unrolled<width>([&](int i) { bit[i] = replace_where(bit[i], other.bit[i], lanes); });
  }

  Bits read(LaneSelection selection) const { return selection.read<width>(bit); }
  void write(LaneSelection selection, Bits words) {
    unrolled<width>([&](int i) { selection.write(words, i, bit[i]); });
  }
  int in_lane(int lane) const { return static_cast<int>(read_row(lane, bit, width)); }
};

/// For each lane, how many of `count` values of `next()` have its bit set. They are added as they
/// come, so that few registers are in use at once.
template <int count, class Next>
BitSlicedUInt<width_of(count)> count_set_bits(Next& next) {
  constexpr int half = (1 << (width_of(count) - 1)) - 1;
  constexpr int rest = count - half - 1;
  auto sum = BitSlicedUInt<width_of(count)>::zero();
  if constexpr (half == 0) {
    sum.bit[0] = next();
  } else {
    auto first = count_set_bits<half>(next);
    if constexpr (rest > 0) {
      const auto second = count_set_bits<rest>(next);
      sum.bit[width_of(half)] = first.add(second, next());
    } else {
      sum.bit[width_of(half)] = first.increment(next());
    }
    unrolled<width_of(half)>([&](int i) { sum.bit[i] = first.bit[i]; });
  }
  return sum;
}

}  // namespace hoshi::kernels::HOSHI_TARGET
