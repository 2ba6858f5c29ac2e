// More operations on byte_lanes.hpp's registers: tables of sixteen bytes, and gathering. The
// scalar back end lacks them, as it has no byte shuffle.
#pragma once

#include "simd/byte_lanes.hpp"
#include "simd/bytes.hpp"
#include "simd/lanes.hpp"

namespace hoshi::kernels::HOSHI_TARGET::byte_lanes {

using QuadWords = std::uint64_t __attribute__((vector_size(width)));

/// Returns the entries of a table of 16 bytes. Each index is from 0 to 15.
[[gnu::always_inline]] inline Bytes look_up(const void* table, Bytes index) {
  return as<Bytes>(bytes::shuffle(static_cast<const std::uint8_t*>(table), as<Bits>(index)));
}

/// The same for an index up to 127, which gives 0 beyond the table.
[[gnu::always_inline]] inline Bytes look_up_or_zero(const void* table, Bytes index) {
#if defined(HOSHI_X86)
  return look_up(table, add_wrapping(index, splat(0x70)));  // The shuffle looks at the top bit.
#else
  return look_up(table, index);
#endif
}

/// The signed sum, held between -128 and 127.
inline Bytes add_clamped(Bytes a, Bytes b) {
#if defined(HOSHI_X86)
  return as<Bytes>(HOSHI_X86(adds_epi8)(as<Register>(a), as<Register>(b)));
#else
  return as<Bytes>(vqaddq_s8(as<int8x16_t>(a), as<int8x16_t>(b)));
#endif
}

/// As narrow(), but for any words, which it holds between -128 and 127.
inline Bytes narrow_clamped(Words first, Words second) {
#if defined(HOSHI_X86)
  return narrow(first, second);
#else
  return as<Bytes>(vqmovn_high_s16(vqmovn_s16(as<int16x8_t>(first)), as<int16x8_t>(second)));
#endif
}

/// Multiplies the unsigned bytes of `a` by the signed bytes of `b`, and adds the two products in
/// each word. A sum that does not fit is of no use.
inline UnsignedWords dot(UnsignedWords a, UnsignedWords b) {
#if defined(HOSHI_X86)
  return as<UnsignedWords>(HOSHI_X86(maddubs_epi16)(as<Register>(a), as<Register>(b)));
#else
  return (a & 255) * as<UnsignedWords>(as<Words>(b << 8) >> 8) +
         (a >> 8) * as<UnsignedWords>(as<Words>(b) >> 8);
#endif
}

/// Returns a register whose quad word i is the eight bytes at `address(i)`.
template <class Address>
[[gnu::always_inline]] inline Bytes gather(Address address) {
  const auto at = [&](int i) { return load<std::uint64_t>(address(i)); };
#if defined(HOSHI_TARGET_AVX512)
  // A broadcast from memory is only a load, and a blend runs on any vector port.
  const auto four = [&](int first) {
    Register merged = in_register(_mm512_set1_epi64(at(first)));
    unrolled<3>([&](int i) {
      const __m128i next = _mm_cvtsi64_si128(at(first + 1 + i));
      merged = _mm512_mask_broadcastq_epi64(merged, static_cast<__mmask8>(0x22 << i), next);
    });
    return merged;
  };
  return as<Bytes>(_mm512_mask_blend_epi64(0xf0, four(0), four(4)));
#elif defined(HOSHI_TARGET_AVX2)
  const auto spread = [&](int i) { return in_register(_mm256_set1_epi64x(at(i))); };
  return as<Bytes>(_mm256_blend_epi32(_mm256_blend_epi32(spread(0), spread(1), 0x0c),
                                      _mm256_blend_epi32(spread(2), spread(3), 0xc0), 0xf0));
#else
  return as<Bytes>(QuadWords{at(0), at(1)});
#endif
}

}  // namespace hoshi::kernels::HOSHI_TARGET::byte_lanes
