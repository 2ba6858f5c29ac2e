// The playout kernel is bit-sliced: a register holds one bit of each of many games, and bit i of
// every register belongs to the game in lane i. A register is thus also a set of lanes.
#pragma once

#include "simd/logic.hpp"
#include "simd/u32_lanes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

inline constexpr int lane_count = 8 * sizeof(Bits);

inline bool has(const Bits& lanes, unsigned lane) {
  return (element<std::uint32_t>(lanes, lane / 32) >> (lane % 32) & 1) != 0;
}

/// The set of one lane. It is made in a register, where flip() goes through memory.
inline Bits lane_alone(unsigned lane) {
  return u32_lanes::only_word(lane / 32) & repeat(0x100000001ULL << (lane % 32));
}

inline void flip(Bits& lanes, unsigned lane) {
  set_element(lanes, lane / 32, element<std::uint32_t>(lanes, lane / 32) ^ 1U << (lane % 32));
}

inline void flip_if(bool condition, Bits& lanes, unsigned lane) {
  if (condition) flip(lanes, lane);
}

/// A word whose bit i is the lane's bit of `registers[i]`.
/// The bits are added up where they stand, and shifted down only once.
inline std::uint32_t read_row(unsigned lane, const Bits* registers, int count) {
  const std::uint32_t bit = 1U << (lane % 32);
  std::uint64_t shifted = 0;
#pragma GCC unroll 32
  for (int i = count - 1; i >= 0; --i) {
    shifted = 2 * shifted + (element<std::uint32_t>(registers[i], lane / 32) & bit);
  }
  return static_cast<std::uint32_t>(shifted >> (lane % 32));
}

template <class Visit>
void for_each_lane(Bits lanes, Visit visit) {
  for (unsigned words = u32_lanes::nonzero_words(lanes); words != 0; words &= words - 1) {
    const int word = __builtin_ctz(words);
    for (auto rest = element<std::uint32_t>(lanes, word); rest != 0; rest &= rest - 1) {
      visit(32 * word + __builtin_ctz(rest));
    }
  }
}

/// Calls `visit(0)` to `visit(count - 1)` in straight-line code.
template <int count, class Visit>
void unrolled(Visit visit) {
#pragma GCC unroll 32
  for (int i = 0; i < count; ++i) visit(i);
}

/// Calls `visit(begin)` to `visit(end - 1)` in a loop that stays one, to spare the instruction
/// cache.
template <class Visit>
void rolled(int begin, int end, Visit visit) {
#pragma GCC unroll 1
  for (int i = begin; i < end; ++i) visit(i);
}

/// One of the four stages, in any order, that transpose every square of 16 × 16 bits across 16
/// registers. Bit-sliced numbers become ordinary ones: that of lane i is element i / 16 of register
/// i % 16. The same stages turn them back.
template <int distance>
void transpose_stage(Bits (&registers)[16]) {
  const Bits low = repeat(~std::uint64_t{0} / ((std::uint64_t{1} << distance) + 1));
  unrolled<16>([&](int i) {
    if ((i & distance) != 0) return;
    Bits& a = registers[i];
    Bits& b = registers[i + distance];
    if constexpr (distance == 8) {
      const Bits new_a = (a & low) | words::shift_left(b, 8);
      b = words::shift_right(a, 8) | (b & ~low);
      a = new_a;
    } else if constexpr (has_ternary_logic) {
      const Bits new_a = choose(low, a, b << distance);
      b = choose(low, a >> distance, b);
      a = new_a;
    } else {
      const Bits difference = ((a >> distance) ^ b) & low;
      a ^= difference << distance;
      b ^= difference;
    }
  });
}

}  // namespace hoshi::kernels::HOSHI_TARGET
