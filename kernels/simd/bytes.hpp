// A register as bytes in memory order, and the spreading of bits to bytes and floats.
#pragma once

#include <cstdint>

#include "simd/simd.hpp"

namespace hoshi::kernels::HOSHI_TARGET::bytes {

inline constexpr int width = sizeof(Bits);
inline constexpr std::uint64_t ones = 0x0101010101010101;
inline constexpr std::uint64_t each_bit = 0x8040201008040201;
inline constexpr int zero_index = 0x80;
inline constexpr std::uint32_t float_one = 0x3f800000;

template <class T = Bits>
T load(const std::uint8_t* from) {
  T value;
  __builtin_memcpy(&value, from, sizeof(T));
  return value;
}

inline void store(std::uint8_t* to, Bits bits) { __builtin_memcpy(to, &bits, width); }

/// Without the empty statement, g++ finds that a caller has no effect and drops it.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

// shuffle(from, places): byte i is from[places[i]], or 0 for `zero_index`. It may read 16 bytes.
// nonzero(bits):         1 in each byte that is not 0.
// is_zero(bits):         1 in each byte that is 0.
// doubled(bits):         each byte shifted up by one bit.
// spread(bits, index):   register number `index` of an array of bits as bytes of 0 and 1.
// spread_to_floats(…):   the same as floats.
// interleave(a, b, to):  stores two registers, with their bytes taken in turn.

#if defined(HOSHI_TARGET_SCALAR)

inline Bits shuffle(const std::uint8_t* from, Bits places) {
  Bits picked = 0;
  for (int shift = 0; shift < 64; shift += 8) picked |= Bits{from[places >> shift & 15]} << shift;
  return picked & ~((places >> 7 & ones) * 0xff);
}

inline Bits nonzero(Bits bits) { return (((bits & 0x7f * ones) + 0x7f * ones) | bits) >> 7 & ones; }

inline Bits is_zero(Bits bits) { return nonzero(bits) ^ ones; }

inline Bits doubled(Bits bits) { return (bits & 0x7f * ones) << 1; }

inline Bits spread(const std::uint8_t* bits, int index) {
  return nonzero(bits[index] * ones & each_bit);
}

inline Bits spread_to_floats(const std::uint8_t* bits, int index) {
  const Bits pair = bits[index / 4] >> index % 4 * 2;
  return ((pair & 1) | (pair & 2) << 31) * float_one;
}

inline void interleave(Bits a, Bits b, std::uint8_t* to) {
  for (int i = 0; i < width; ++i) {
    to[2 * i] = static_cast<std::uint8_t>(a >> 8 * i);
    to[2 * i + 1] = static_cast<std::uint8_t>(b >> 8 * i);
  }
}

#else

using Bytes = std::uint8_t __attribute__((vector_size(width)));
using U32s = std::uint32_t __attribute__((vector_size(width)));

inline Bits shuffle(const std::uint8_t* from, Bits places) {
#if defined(HOSHI_TARGET_SSE42)
  return as<Bits>(_mm_shuffle_epi8(load<__m128i>(from), as<__m128i>(places)));
#elif defined(HOSHI_TARGET_AVX2)
  const __m256i table = _mm256_broadcastsi128_si256(load<__m128i>(from));
  return as<Bits>(_mm256_shuffle_epi8(table, as<__m256i>(places)));
#elif defined(HOSHI_TARGET_AVX512)
  const __m512i table = _mm512_maskz_broadcast_i32x4(0xffff, load<__m128i>(from));
  return as<Bits>(_mm512_shuffle_epi8(table, as<__m512i>(places)));
#elif defined(HOSHI_TARGET_NEON)
  return as<Bits>(vqtbl1q_u8(vld1q_u8(from), as<uint8x16_t>(places)));
#endif
}

inline Bits nonzero(Bits bits) {
  using Batch = xsimd::batch<std::uint8_t, Arch>;
  return as<Bits>(xsimd::min(as<Batch>(bits), as<Batch>(repeat(ones))));
}

// g++ cannot compile xsimd 8's ssub for AVX-512 without optimisation, so it is avoided.
inline Bits is_zero(Bits bits) { return nonzero(bits) ^ repeat(ones); }

inline Bits doubled(Bits bits) { return as<Bits>(as<Bytes>(bits) + as<Bytes>(bits)); }

#if defined(HOSHI_TARGET_AVX512)

inline Bits spread(const std::uint8_t* bits, int index) {
  return as<Bits>(_mm512_maskz_mov_epi8(load<__mmask64>(bits + 8 * index), _mm512_set1_epi8(1)));
}

inline Bits spread_to_floats(const std::uint8_t* bits, int index) {
  return as<Bits>(_mm512_maskz_mov_ps(load<__mmask16>(bits + 2 * index), _mm512_set1_ps(1)));
}

inline void interleave(Bits a, Bits b, std::uint8_t* to) {
  const auto x = as<__m512i>(a);
  const auto y = as<__m512i>(b);
  const auto low = as<Bits>(_mm512_unpacklo_epi8(x, y));
  const auto high = as<Bits>(_mm512_unpackhi_epi8(x, y));
  store(to, __builtin_shufflevector(low, high, 0, 1, 8, 9, 2, 3, 10, 11));
  store(to + width, __builtin_shufflevector(low, high, 4, 5, 12, 13, 6, 7, 14, 15));
}

#elif defined(HOSHI_TARGET_AVX2)

inline Bits spread(const std::uint8_t* bits, int index) {
  const __m256i word = _mm256_set1_epi32(load<std::int32_t>(bits + 4 * index));
  const auto copies = _mm256_shuffle_epi8(word, as<__m256i>(Bits{0, ones, 2 * ones, 3 * ones}));
  return nonzero(as<Bits>(copies) & each_bit);
}

inline Bits spread_to_floats(const std::uint8_t* bits, int index) {
  const U32s bit{1, 2, 4, 8, 16, 32, 64, 128};
  const __m256i chosen = _mm256_set1_epi8(static_cast<char>(bits[index])) & as<__m256i>(bit);
  return as<Bits>(_mm256_sign_epi32(_mm256_set1_epi32(float_one), chosen));
}

inline void interleave(Bits a, Bits b, std::uint8_t* to) {
  const auto x = as<__m256i>(a);
  const auto y = as<__m256i>(b);
  const auto low = as<Bits>(_mm256_unpacklo_epi8(x, y));
  const auto high = as<Bits>(_mm256_unpackhi_epi8(x, y));
  store(to, __builtin_shufflevector(low, high, 0, 1, 4, 5));
  store(to + width, __builtin_shufflevector(low, high, 2, 3, 6, 7));
}

#else

inline Bits spread(const std::uint8_t* bits, int index) {
  const Bits copies{bits[2 * index] * ones, bits[2 * index + 1] * ones};
  return nonzero(copies & each_bit);
}

inline Bits spread_to_floats(const std::uint8_t* bits, int index) {
  const U32s bit{1, 2, 4, 8};
  const std::uint32_t nibble = bits[index / 2] >> index % 2 * 4;
  return as<Bits>(as<U32s>((bit & nibble) == bit) & float_one);
}

inline void interleave(Bits a, Bits b, std::uint8_t* to) {
  const auto x = as<Bytes>(a);
  const auto y = as<Bytes>(b);
  // clang-format off
  store(to, as<Bits>(__builtin_shufflevector(
      x, y, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)));
  store(to + width, as<Bits>(__builtin_shufflevector(
      x, y, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31)));
  // clang-format on
}

#endif
#endif

/// Sets to `value` those of `count` bytes whose bit is set in an array of bits.
template <int count>
void fill_where(std::uint8_t* to, const std::uint8_t* bits, int value) {
#pragma GCC unroll 16
  for (int i = 0; i < count / width; ++i) {
    std::uint8_t* const here = to + i * width;
#if defined(HOSHI_TARGET_AVX512)
    _mm512_mask_storeu_epi8(here, load<__mmask64>(bits + 8 * i),
                            _mm512_set1_epi8(static_cast<char>(value)));
#elif defined(HOSHI_TARGET_AVX2)
    const __m256i word = _mm256_set1_epi32(load<std::int32_t>(bits + 4 * i));
    const auto copies = _mm256_shuffle_epi8(word, as<__m256i>(Bits{0, ones, 2 * ones, 3 * ones}));
    const auto is_set = as<__m256i>(as<Bytes>(~as<Bits>(copies) & each_bit) == 0);
    store(here, as<Bits>(_mm256_blendv_epi8(load<__m256i>(here),
                                            _mm256_set1_epi8(static_cast<char>(value)), is_set)));
#else
    const Bits is_set = spread(bits, i);
    store(here, choose((is_set << 8) - is_set, repeat(value * ones), load(here)));
#endif
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET::bytes
