// Every lane's random numbers: SFC16, and Lemire's method for an exactly uniform choice.
#pragma once

#include "sliced/bit_sliced_uint.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

class Sfc16 {
 public:
  Sfc16() {
    for (State& state : states_) state = {none(), none(), none(), none()};
  }

  void seed(int lane, std::uint64_t key) {
    State& state = states_[lane % 16];
    set_element(state.word, lane / 16, static_cast<std::uint16_t>(key + (key >> 16) + (key >> 48)));
    set_element(state.b, lane / 16, static_cast<std::uint16_t>(key >> 16));
    set_element(state.c, lane / 16, static_cast<std::uint16_t>(key >> 32));
    set_element(state.counter, lane / 16, static_cast<std::uint16_t>(key >> 48));
  }

  /// A number below each lane's `count`, or 0 where that is 0. Only the lanes in `used` move on to
  /// their next word; the others get the same number again for the same count.
  template <int width>
  [[gnu::noinline, gnu::flatten]] BitSlicedUInt<width> uniform_below(
      const BitSlicedUInt<width>& count, Bits used) {
    Bits counts[16];
    unrolled<16>([&](int i) { counts[i] = i < width ? count.bit[i] : none(); });
    // In this order the registers that are zero stay so for longest.
    transpose_stage<1>(counts);
    transpose_stage<2>(counts);
    transpose_stage<4>(counts);
    transpose_stage<8>(counts);

    Bits draws[16];
    for (int i = 15; i >= 0; --i) {
      states_[i].advance(words::spread_top_bit(used));
      used = words::add(used, used);
      Bits word = states_[i].word;
      if (any(words::subtract_saturating(counts[i], words::multiply_low(word, counts[i]))))
          [[unlikely]] {
        word = skip_biased_words(states_[i], counts[i]);
      }
      draws[i] = words::multiply_high(word, counts[i]);
    }

    transpose_stage<8>(draws);
    transpose_stage<4>(draws);
    transpose_stage<2>(draws);
    transpose_stage<1>(draws);
    BitSlicedUInt<width> drawn;
    unrolled<width>([&](int i) { drawn.bit[i] = draws[i]; });
    return drawn;
  }

 private:
  static constexpr std::uint64_t word_ones = 0x0001000100010001;

  /// The generators of every sixteenth lane, in 16-bit words.
  struct State {
    Bits word;  ///< It stands for `a`, which is needed only in this sum with `b` and `counter`.
    Bits b, c, counter;

    /// Steps the generators whose word of `mask` is all ones.
    void advance(Bits mask) {
      const Bits rotated = words::shift_left(c, 6) | words::shift_right(c, 10);
      const Bits a = b ^ words::shift_right(b, 5);
      b = words::select(mask, words::add(c, words::shift_left(c, 3)), b);
      c = words::select(mask, words::add(rotated, word), c);
      counter = words::increment_where(counter, mask);
      word = words::select(mask, words::add(words::add(a, b), counter), word);
    }
  };

  [[gnu::noinline]] static Bits skip_biased_words(State& state, Bits counts) {
    while (true) {
      const Bits lows = words::multiply_low(state.word, counts);
      const Bits maybe_biased = words::subtract_saturating(counts, lows);
      Bits biased = none();
      for_each_lane(words::min(maybe_biased, repeat(word_ones)), [&](int bit) {
        const int i = bit / 16;
        const int excess = 65536 % element<std::uint16_t>(counts, i);
        set_element<std::uint16_t>(biased, i,
                                   element<std::uint16_t>(lows, i) < excess ? 0xffff : 0);
      });
      if (!any(biased)) return state.word;
      state.advance(biased);
    }
  }

  State states_[16];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
