// A register as 32-bit words.
#pragma once

#include "simd/simd.hpp"

namespace hoshi::kernels::HOSHI_TARGET::u32_lanes {

inline constexpr int count = sizeof(Bits) / sizeof(std::uint32_t);

// lowest_bit(bits):      each word without its higher bits.
// shift_in(bits, flags): each word doubled, plus one if that of `flags` is not 0.
// spread_bit(bits, i):   each word all ones if its bit i is set, and otherwise zero.
// only_word(i):          word i all ones, and the others zero.
// nonzero_words(bits):   a mask with bit i set where word i is not zero.
// exchange<distance>:    swaps word i + distance of `a` with word i of `b`, for each i that lacks
//                        the bit `distance`.

#if defined(HOSHI_TARGET_SCALAR)

inline constexpr Bits low_word = 0xffffffff;

inline Bits lowest_bit(Bits bits) {
  const Bits high = bits & ~low_word;
  return (bits & -bits & low_word) | (high & -high);
}

inline Bits shift_in(Bits bits, Bits flags) {
  return 2 * bits + Bits{(flags & low_word) != 0} + (Bits{flags > low_word} << 32);
}

inline Bits spread_bit(Bits bits, int i) { return (bits >> i & 0x100000001) * low_word; }

inline Bits only_word(unsigned i) { return low_word << 32 * i; }

inline unsigned nonzero_words(Bits bits) {
  return ((bits & low_word) != 0) + 2 * (bits > low_word);
}

template <int distance>
void exchange(Bits& a, Bits& b) {
  const Bits difference = ((a >> 32) ^ b) & low_word;
  a ^= difference << 32;
  b ^= difference;
}

#else

using Words = std::uint32_t __attribute__((vector_size(sizeof(Bits))));

inline Bits lowest_bit(Bits bits) { return bits & as<Bits>(-as<Words>(bits)); }

inline Bits shift_in(Bits bits, Bits flags) {
  const Words doubled = as<Words>(bits) + as<Words>(bits);
#if defined(HOSHI_TARGET_AVX512)
  return as<Bits>(as<Words>(flags) != 0 ? doubled + 1 : doubled);
#else
  return as<Bits>(doubled + 1 + as<Words>(as<Words>(flags) == 0));
#endif
}

inline Bits spread_bit(Bits bits, int i) {
  using Signed = std::int32_t __attribute__((vector_size(sizeof(Bits))));
  return as<Bits>(as<Signed>(as<Words>(bits) << (31 - i)) >> 31);
}

inline Bits only_word(unsigned i) {
  constexpr std::uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Words words;
  __builtin_memcpy(&words, numbers, sizeof words);
  return as<Bits>(words == i);
}

inline unsigned nonzero_words(Bits bits) {
#if defined(HOSHI_TARGET_AVX512)
  return _mm512_test_epi32_mask(as<Register>(bits), as<Register>(bits));
#elif defined(HOSHI_TARGET_AVX2)
  return _mm256_movemask_ps(as<__m256>(as<Words>(bits) != 0));
#elif defined(HOSHI_TARGET_SSE42)
  return _mm_movemask_ps(as<__m128>(as<Words>(bits) != 0));
#elif defined(HOSHI_TARGET_NEON)
  return vaddvq_u32(as<uint32x4_t>(as<Words>(as<Words>(bits) != 0) & Words{1, 2, 4, 8}));
#endif
}

template <int distance, int... i>
void exchange(Bits& a, Bits& b) {
  if constexpr (sizeof...(i) < count) {
    exchange<distance, i..., sizeof...(i)>(a, b);
  } else {
    const auto x = as<Words>(a);
    const auto y = as<Words>(b);
    a = as<Bits>(__builtin_shufflevector(x, y, (i & distance ? count + i - distance : i)...));
    b = as<Bits>(__builtin_shufflevector(x, y, (i & distance ? count + i : i + distance)...));
  }
}

#endif

/// Word j of register i changes places with word i of register j, among `count` registers.
template <int distance = count / 2>
[[gnu::always_inline]] inline void transpose(Bits* registers) {
#pragma GCC unroll 16
  for (int i = 0; i < count; ++i) {
    if ((i & distance) == 0) exchange<distance>(registers[i], registers[i + distance]);
  }
  if constexpr (distance > 1) transpose<distance / 2>(registers);
}

}  // namespace hoshi::kernels::HOSHI_TARGET::u32_lanes
