// Converts several lanes at once between bit-sliced form and ordinary 32-bit words.
#pragma once

#include "simd/lanes.hpp"
#include "simd/logic.hpp"
#include "simd/u32_lanes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// At most one lane out of each run of 32. Whatever is read of it lands in that run's 32-bit word,
/// which is how a PlaneBatch holds a board.
class LaneSelection {
 public:
  /// Selects the first of `lanes` in each run.
  explicit LaneSelection(Bits lanes) : lanes_(u32_lanes::lowest_bit(lanes)) {}

  Bits lanes() const { return lanes_; }
  int size() const { return __builtin_popcount(u32_lanes::nonzero_words(lanes_)); }
  static int word_of(int lane) { return lane / 32; }

  /// Each word doubled, plus its lane's bit of `bits`.
  Bits shift_in(Bits words, Bits bits) const { return u32_lanes::shift_in(words, bits & lanes_); }

  /// Words whose bit i is from `registers[i]`.
  template <int count>
  Bits read(const Bits* registers) const {
    Bits words = none();
    unrolled<count>([&](int i) { words = shift_in(words, registers[count - 1 - i]); });
    return words;
  }

  /// Words that are all ones where their lane is in `bits`.
  Bits spread(Bits bits) const { return u32_lanes::spread_bit(read<1>(&bits), 0); }

  /// Sets each selected lane of `bits` to bit `index` of its word.
  void write(Bits words, int index, Bits& bits) const {
    bits = logic(u32_lanes::spread_bit(words, index), lanes_, bits,
                 [](auto a, auto b, auto c) { return (a & b) | (c & ~b); });
  }

 private:
  Bits lanes_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
