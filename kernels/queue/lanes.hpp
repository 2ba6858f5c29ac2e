// The kernels of this folder play one game in each byte of a register. In a round every game draws
// a point: scalar code gathers what lies around it, vector code applies the rules to all the games
// at once, and scalar code stores the results. Here are the values that both kinds of code read.
#pragma once

#include <cstdint>

#include "simd/byte_lanes.hpp"
#include "simd/lanes.hpp"
#include "simd/limbs.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue {

using namespace byte_lanes;

inline constexpr int lane_count = byte_lanes::width;

/// Scalar code takes lanes in groups of this many, and skips the groups after the last game.
inline constexpr int group_size = 8;

constexpr int round_up(int number, int unit) { return (number + unit - 1) / unit * unit; }

/// A bit for each lane, as to_bits() gives.
using LaneSet = std::uint64_t;

/// Removes the lowest bit of a set that is not empty, and returns its number.
inline unsigned take_lowest(std::uint64_t& set) {
  const unsigned lowest = __builtin_ctzll(set);
  set &= set - 1;
  return lowest;
}

/// A byte for each lane.
union LaneBytes {
  Bytes all;
  std::int8_t of[lane_count];

  std::int8_t& operator[](unsigned lane) { return of[lane]; }
  std::int8_t operator[](unsigned lane) const { return of[lane]; }
};

/// Sixteen bits for each lane, in the order in which widen() leaves them. The lanes of a group lie
/// side by side.
union LaneWords {
  UnsignedWords half[2];
  std::uint16_t slot[lane_count];

  static constexpr unsigned slot_of(unsigned lane) {
    return lane % 8 + lane / 16 * 8 + (lane & 8) * (lane_count / 16);
  }
  std::uint16_t& operator[](unsigned lane) { return slot[slot_of(lane)]; }
  std::uint16_t operator[](unsigned lane) const { return slot[slot_of(lane)]; }
};

/// A mask of bytes as a mask of words, for one half of a LaneWords.
[[gnu::always_inline]] inline UnsignedWords widen_mask(Bytes mask, int half) {
  return as<UnsignedWords>(widen(mask, mask, half));
}

}  // namespace hoshi::kernels::HOSHI_TARGET::queue
