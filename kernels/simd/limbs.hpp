// Registers no wider than the target's, as runs of 64-bit words that make up one long number.
#pragma once

#include <cstdint>

#include "simd/simd.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// `from_below()` moves each word of `here` up one place and
/// fills the gap with the last of `below`; `from_above()` is its mirror. `nonzero()` has a bit for
/// each word.
template <int words>
struct Limb;

#if defined(HOSHI_TARGET_SCALAR)

template <>
struct Limb<1> {
  using Type = std::uint64_t;
  static Type from_below(Type below, Type /*here*/) { return below; }
  static Type from_above(Type /*here*/, Type above) { return above; }
  static unsigned nonzero(Type limb) { return limb != 0 ? 1 : 0; }
  static bool any(Type limb) { return limb != 0; }
};

#else

template <>
struct Limb<2> {
  using Type = std::uint64_t __attribute__((vector_size(16)));
  static Type from_below(Type below, Type here) {
    return __builtin_shufflevector(below, here, 1, 2);
  }
  static Type from_above(Type here, Type above) { return from_below(here, above); }
  static unsigned nonzero(Type limb) {
#if defined(HOSHI_TARGET_NEON)
    return (limb[0] != 0 ? 1 : 0) | (limb[1] != 0 ? 2 : 0);
#else
    return _mm_movemask_pd(as<__m128d>(limb == 0)) ^ 3;
#endif
  }
  static bool any(Type limb) {
#if defined(HOSHI_TARGET_NEON)
    return (limb[0] | limb[1]) != 0;
#else
    return _mm_testz_si128(as<__m128i>(limb), as<__m128i>(limb)) == 0;
#endif
  }
};

#endif

#if defined(HOSHI_TARGET_AVX2)

template <>
struct Limb<4> {
  using Type = std::uint64_t __attribute__((vector_size(32)));
  static Type from_below(Type below, Type here) {
    const Type middle = __builtin_shufflevector(below, here, 2, 3, 4, 5);
    return __builtin_shufflevector(middle, here, 1, 4, 3, 6);
  }
  static Type from_above(Type here, Type above) {
    const Type middle = __builtin_shufflevector(here, above, 2, 3, 4, 5);
    return __builtin_shufflevector(here, middle, 1, 4, 3, 6);
  }
  static unsigned nonzero(Type limb) { return _mm256_movemask_pd(as<__m256d>(limb == 0)) ^ 15; }
  static bool any(Type limb) {
    return _mm256_testz_si256(as<__m256i>(limb), as<__m256i>(limb)) == 0;
  }
};

#endif

#if defined(HOSHI_TARGET_AVX512)

template <>
struct Limb<8> {
  using Type = Bits;
  static Type from_below(Type below, Type here) {
    return as<Type>(_mm512_maskz_alignr_epi64(0xff, as<__m512i>(here), as<__m512i>(below), 7));
  }
  static Type from_above(Type here, Type above) {
    return as<Type>(_mm512_maskz_alignr_epi64(0xff, as<__m512i>(above), as<__m512i>(here), 1));
  }
  static unsigned nonzero(Type limb) {
    return _mm512_test_epi64_mask(as<__m512i>(limb), as<__m512i>(limb));
  }
  static bool any(Type limb) { return nonzero(limb) != 0; }
};

#endif

/// Hides a value from the optimiser, which then works an address out once rather than at each
/// use, and cannot turn arithmetic on a condition back into a branch.
template <class T>
[[gnu::always_inline]] inline T opaque(T value) {
  asm("" : "+r"(value));
  return value;
}

/// The place of set bit number `rank` of a word, both counted from 0.
inline int select_bit(std::uint64_t word, int rank) {
#if defined(__BMI2__)
  return __builtin_ctzll(_pdep_u64(std::uint64_t{1} << rank, word));
#else
  for (; rank > 0; --rank) word &= word - 1;
  return __builtin_ctzll(word);
#endif
}

}  // namespace hoshi::kernels::HOSHI_TARGET
