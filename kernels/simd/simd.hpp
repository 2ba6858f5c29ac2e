// The register types of the target being compiled. Only simd/ knows xsimd or intrinsics.
//
// All kernel code lives in a namespace of its own for each target and calls no
// inline function of the standard library, so no code for one CPU can be linked in for another.
#pragma once

#include <cstdint>

#if !defined(HOSHI_TARGET_SCALAR)
#pragma GCC diagnostic push
#if !defined(__clang__)
// g++ 12 warns about the deliberately undefined operands of its own AVX-512 intrinsics.
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop
#endif

namespace hoshi::kernels::HOSHI_TARGET {

template <class To, class From>
[[gnu::always_inline]] inline To as(From from) {
  return __builtin_bit_cast(To, from);
}

#if defined(HOSHI_TARGET_SCALAR)

/// A register as 64-bit words, with the operators & | ^ ~ << >> + and -.
using Bits = std::uint64_t;

inline bool any(Bits bits) { return bits != 0; }

template <class Operation>
Bits on_words(Bits a, Bits b, Operation operation) {
  Bits result = 0;
  for (int shift = 0; shift < 64; shift += 16) {
    result |= (operation(a >> shift & 0xffff, b >> shift & 0xffff) & 0xffff) << shift;
  }
  return result;
}

/// Arithmetic on a register as unsigned 16-bit words.
namespace words {
inline constexpr Bits ones = 0x0001000100010001;
inline constexpr Bits tops = ones << 15;

inline Bits add(Bits a, Bits b) { return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops); }
inline Bits increment_where(Bits a, Bits mask) { return add(a, mask & ones); }
inline Bits select(Bits mask, Bits yes, Bits no) { return no ^ ((no ^ yes) & mask); }
inline Bits shift_left(Bits a, int count) { return (a & ones * (0xffff >> count)) << count; }
inline Bits shift_right(Bits a, int count) { return (a >> count) & ones * (0xffff >> count); }
inline Bits spread_top_bit(Bits a) { return ((a & tops) >> 15) * 0xffff; }
inline Bits multiply_low(Bits a, Bits b) {
  return on_words(a, b, [](Bits x, Bits y) { return x * y; });
}
inline Bits multiply_high(Bits a, Bits b) {
  return on_words(a, b, [](Bits x, Bits y) { return x * y >> 16; });
}
inline Bits min(Bits a, Bits b) {
  return on_words(a, b, [](Bits x, Bits y) { return x < y ? x : y; });
}
inline Bits subtract_saturating(Bits a, Bits b) { return a - min(a, b); }
}  // namespace words

#else

#if defined(HOSHI_TARGET_SSE42)
using Arch = xsimd::sse4_2;
#elif defined(HOSHI_TARGET_AVX2)
using Arch = xsimd::avx2;
#elif defined(HOSHI_TARGET_AVX512)
using Arch = xsimd::avx512bw;
#elif defined(HOSHI_TARGET_NEON)
using Arch = xsimd::neon64;
#endif

using Register = xsimd::batch<std::uint64_t, Arch>::register_type;

/// A register as 64-bit words, with the operators & | ^ ~ << >> + and -.
///
/// It is the compiler's own vector type. Through xsimd's operators, g++ copies a register at each
/// cast inside the intrinsics, and the kernels are bound by their number of instructions.
using Bits = std::uint64_t __attribute__((vector_size(sizeof(Register))));

inline bool any(Bits bits) {
  const auto value = as<Register>(bits);
#if defined(HOSHI_TARGET_SSE42)
  return _mm_testz_si128(value, value) == 0;
#elif defined(HOSHI_TARGET_AVX2)
  return _mm256_testz_si256(value, value) == 0;
#elif defined(HOSHI_TARGET_AVX512)
  return _mm512_test_epi64_mask(value, value) != 0;
#elif defined(HOSHI_TARGET_NEON)
  return vmaxvq_u32(vreinterpretq_u32_u64(value)) != 0;
#endif
}

/// Arithmetic on a register as unsigned 16-bit words.
namespace words {
using Unsigned = xsimd::batch<std::uint16_t, Arch>;
using Signed = xsimd::batch<std::int16_t, Arch>;

inline Bits add(Bits a, Bits b) { return as<Bits>(as<Unsigned>(a) + as<Unsigned>(b)); }
/// In the next two functions, each word of `mask` is all ones or zero.
inline Bits increment_where(Bits a, Bits mask) {
  return as<Bits>(as<Unsigned>(a) - as<Unsigned>(mask));
}
inline Bits select(Bits mask, Bits yes, Bits no) {
#if defined(HOSHI_TARGET_AVX2)
  return as<Bits>(_mm256_blendv_epi8(as<Register>(no), as<Register>(yes), as<Register>(mask)));
#else
  return no ^ ((no ^ yes) & mask);
#endif
}
inline Bits shift_left(Bits a, int count) { return as<Bits>(as<Unsigned>(a) << count); }
inline Bits shift_right(Bits a, int count) { return as<Bits>(as<Unsigned>(a) >> count); }
inline Bits spread_top_bit(Bits a) { return as<Bits>(as<Signed>(a) >> 15); }
inline Bits multiply_low(Bits a, Bits b) { return as<Bits>(as<Unsigned>(a) * as<Unsigned>(b)); }
inline Bits multiply_high(Bits a, Bits b) {
  const auto x = as<Unsigned>(a).data;
  const auto y = as<Unsigned>(b).data;
#if defined(HOSHI_TARGET_SSE42)
  return as<Bits>(_mm_mulhi_epu16(x, y));
#elif defined(HOSHI_TARGET_AVX2)
  return as<Bits>(_mm256_mulhi_epu16(x, y));
#elif defined(HOSHI_TARGET_AVX512)
  return as<Bits>(_mm512_mulhi_epu16(x, y));
#elif defined(HOSHI_TARGET_NEON)
  const uint32x4_t low = vmull_u16(vget_low_u16(x), vget_low_u16(y));
  const uint32x4_t high = vmull_high_u16(x, y);
  return as<Bits>(vuzp2q_u16(vreinterpretq_u16_u32(low), vreinterpretq_u16_u32(high)));
#endif
}
inline Bits min(Bits a, Bits b) { return as<Bits>(xsimd::min(as<Unsigned>(a), as<Unsigned>(b))); }
inline Bits subtract_saturating(Bits a, Bits b) {
#if defined(HOSHI_TARGET_AVX512)  // g++ cannot compile xsimd 8's form without optimisation.
  return as<Bits>(_mm512_subs_epu16(as<Register>(a), as<Register>(b)));
#else
  return as<Bits>(xsimd::ssub(as<Unsigned>(a), as<Unsigned>(b)));
#endif
}
}  // namespace words

#endif

/// `word` in every 64 bits.
inline Bits repeat(std::uint64_t word) { return Bits{} + word; }
inline Bits none() { return repeat(0); }
inline Bits all() { return repeat(~std::uint64_t{0}); }

/// Bit by bit, `yes` where `mask` is set and `no` elsewhere.
inline Bits choose(Bits mask, Bits yes, Bits no) { return no ^ ((no ^ yes) & mask); }

/// The bytes of registers in memory, read or written as an array of `T`.
template <class T>
T element(const Bits& bits, int index) {
  T value;
  __builtin_memcpy(&value, reinterpret_cast<const char*>(&bits) + index * sizeof(T), sizeof(T));
  return value;
}

template <class T>
void set_element(Bits& bits, int index, T value) {
  __builtin_memcpy(reinterpret_cast<char*>(&bits) + index * sizeof(T), &value, sizeof(T));
}

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are numbered through the bytes");

}  // namespace hoshi::kernels::HOSHI_TARGET
