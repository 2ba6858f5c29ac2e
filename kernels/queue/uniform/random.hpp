// Every lane's random numbers: SFC16, and Lemire's method for an exactly uniform choice.
#pragma once

#include "queue/lanes.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::uniform {

class Random {
 public:
  void seed(unsigned lane, std::uint64_t key) {
    a_[lane] = static_cast<std::uint16_t>(key);
    b_[lane] = static_cast<std::uint16_t>(key >> 16);
    c_[lane] = static_cast<std::uint16_t>(key >> 32);
    counter_[lane] = static_cast<std::uint16_t>(key >> 48);
  }

  /// A number below each lane's count, or 0 where that is 0.
  [[gnu::always_inline]] LaneWords below(const LaneWords& counts) {
    const auto maybe_biased = [&](int half) {
      return subtract_saturating(counts.half[half], word(half) * counts.half[half]);
    };
    if (any_set(maybe_biased(0) | maybe_biased(1))) [[unlikely]]
      skip_biased_words(counts);
    LaneWords numbers;
    unrolled<2>([&](int half) {
      numbers.half[half] = multiply_high(word(half), counts.half[half]);
      advance(a_.half[half], b_.half[half], c_.half[half], counter_.half[half]);
    });
    return numbers;
  }

 private:
  UnsignedWords word(int half) const { return a_.half[half] + b_.half[half] + counter_.half[half]; }

  /// Steps one generator, or a register of them.
  template <class Word>
  [[gnu::always_inline]] static void advance(Word& a, Word& b, Word& c, Word& counter) {
    const auto word = static_cast<Word>(a + b + counter);
    a = static_cast<Word>(b ^ b >> 5);
    b = static_cast<Word>(c + (c << 3));
    c = static_cast<Word>((c << 6 | c >> 10) + word);
    counter = static_cast<Word>(counter + 1);
  }

  [[gnu::noinline]] void skip_biased_words(LaneWords counts) {
    const auto maybe_biased = [&](int half) {
      return as<Words>(word(half) * counts.half[half] < counts.half[half]);
    };
    for (LaneSet lanes = to_bits(narrow(maybe_biased(0), maybe_biased(1))); lanes != 0;) {
      const unsigned lane = take_lowest(lanes);
      const unsigned count = counts[lane];
      while ((a_[lane] + b_[lane] + counter_[lane]) * count % 65536 < 65536 % count)
        advance(a_[lane], b_[lane], c_[lane], counter_[lane]);
    }
  }

  LaneWords a_ = {};
  LaneWords b_ = {};
  LaneWords c_ = {};
  LaneWords counter_ = {};
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::uniform
