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

/// Calls `visit(which, lane)` for the lanes of two sets, in one loop if they fit one word.
template <class Visit>
[[gnu::always_inline]] inline void for_each_of_two(const LaneSet (&sets)[2], Visit visit) {
  if constexpr (lane_count < 64) {
    for (std::uint64_t both = sets[0] | sets[1] << lane_count % 64; both != 0;) {
      const unsigned bit = take_lowest(both);
      visit(bit / lane_count, bit % lane_count);
    }
  } else {
    rolled(0, 2, [&](int which) {
      for (LaneSet lanes = sets[which]; lanes != 0;) visit(which, take_lowest(lanes));
    });
  }
}

/// A number that is known when compiling.
template <int number>
struct Constant {
  constexpr operator int() const { return number; }
};

/// Calls `visit(i)` with a Constant for each lane of a group.
template <int i = 0, class Visit>
[[gnu::always_inline]] inline void for_each_in_group(Visit visit) {
  visit(Constant<i>());
  if constexpr (i + 1 < group_size) for_each_in_group<i + 1>(visit);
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

/// The games of one group of lanes.
template <class Game>
struct Group {
  Game* games;
  std::size_t first_lane;
  std::size_t first_slot;

  /// The group's part of some values.
  const std::int8_t* of(const LaneBytes& bytes) const { return bytes.of + first_lane; }
  const std::uint16_t* of(const LaneWords& words) const { return words.slot + first_slot; }
  std::uint16_t* of(LaneWords& words) const { return words.slot + first_slot; }
};

/// Reads the values of a group in their order. With 64 games the loads and stores are the limit, so
/// one load serves several lanes.
template <class Value>
class GroupReader {
 public:
  explicit GroupReader(const Value* values) : values_(values) {}

  [[gnu::always_inline]] Value next(int lane) {
    if constexpr (lane_count < 64) return values_[lane];
    const bool is_used_up = lane * sizeof(Value) % 8 == 0;
    rest_ = is_used_up ? load<std::uint64_t>(values_ + lane) : opaque(rest_) >> 8 * sizeof(Value);
    return static_cast<Value>(rest_);
  }

 private:
  const Value* values_;
  std::uint64_t rest_ = 0;
};

/// The groups up to some lane.
template <class Game>
struct Groups {
  Game* games;
  std::size_t end;

  template <class Visit>
  [[gnu::always_inline]] void for_each(Visit visit) const {
    constexpr std::uint64_t first_slots = [] {
      std::uint64_t bytes = 0;
      for (unsigned lane = 0; lane < lane_count; lane += group_size)
        bytes |= std::uint64_t{LaneWords::slot_of(lane)} << lane;
      return bytes;
    }();
    Game* first = games;
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < end; lane += group_size, first += group_size)
      visit(Group<Game>{opaque(first), lane, first_slots >> lane & 255});
  }
};

/// A mask of bytes as a mask of words, for one half of a LaneWords.
[[gnu::always_inline]] inline UnsignedWords widen_mask(Bytes mask, int half) {
  return as<UnsignedWords>(widen(mask, mask, half));
}

}  // namespace hoshi::kernels::HOSHI_TARGET::queue
