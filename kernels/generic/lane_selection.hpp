// Converts several lanes at once from bit-sliced form to ordinary 32-bit words.
#pragma once

#include "generic/lanes.hpp"
#include "simd/u32_lanes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// At most one lane out of each run of 32. Whatever is read of it lands in that run's 32-bit word,
/// which is how a PlaneBatch holds a board.
class LaneSelection {
 public:
  /// Selects the first of `lanes` in each run.
  explicit LaneSelection(Bits lanes) : lanes_(u32_lanes::lowest_bit(lanes)) {}

  Bits lanes() const { return lanes_; }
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

 private:
  Bits lanes_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
