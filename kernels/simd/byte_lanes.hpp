// A register as signed bytes or 16-bit words, one for each of several games.
//
// These are the compiler's vector types, so they have the arithmetic operators, and a comparison
// gives a mask: -1 in the lanes where it holds, and 0 elsewhere. The scalar back end has them too,
// as the compiler lowers them to whatever every CPU of the platform can do.
//
// As on x86, a function that moves elements works within each block of 16 bytes.
#pragma once

#include <cstdint>

#include "simd/simd.hpp"

#if defined(HOSHI_TARGET_AVX512)
#define HOSHI_X86(name) _mm512_##name
#elif defined(HOSHI_TARGET_AVX2)
#define HOSHI_X86(name) _mm256_##name
#elif defined(HOSHI_TARGET_SSE42)
#define HOSHI_X86(name) _mm_##name
#endif

namespace hoshi::kernels::HOSHI_TARGET::byte_lanes {

inline constexpr int width = sizeof(Bits) < 16 ? 16 : sizeof(Bits);

using Bytes = std::int8_t __attribute__((vector_size(width)));
using UnsignedBytes = std::uint8_t __attribute__((vector_size(width)));
using Words = std::int16_t __attribute__((vector_size(width)));
using UnsignedWords = std::uint16_t __attribute__((vector_size(width)));
using DoubleWords = std::uint32_t __attribute__((vector_size(width)));

/// One block of a register, which scalar code fills an element at a time.
using WordBlock = std::uint16_t __attribute__((vector_size(16)));
using DoubleWordBlock = std::uint32_t __attribute__((vector_size(16)));

template <class T = Bytes>
[[gnu::always_inline]] inline T load(const void* from) {
  T value;
  __builtin_memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
[[gnu::always_inline]] inline void store(void* to, T value) {
  __builtin_memcpy(to, &value, sizeof value);
}

/// Hides where a register came from. g++ would otherwise load it again for each use.
template <class Vector>
[[gnu::always_inline]] inline Vector in_register(Vector value) {
#if defined(HOSHI_X86)
  asm("" : "+v"(value));
#endif
  return value;
}

/// Breaks up a long run of vector code with a jump to the next instruction. A Zen 3 is faster for
/// it, probably because it returns to its cache of decoded instructions only at a jump.
[[gnu::always_inline]] inline void break_up_code() {
#if defined(HOSHI_TARGET_AVX2)
  asm volatile("jmp 1f; 1:" ::: "memory");
#endif
}

/// Sets an element of a block that is filled from its first on.
template <int index, class Block, class Element>
[[gnu::always_inline]] inline void insert(Block& block, Element value) {
  Block filled = {};
  if constexpr (index > 0) filled = block;
  filled[index] = value;
  block = in_register(filled);
}

inline Bytes splat(int value) { return Bytes{} + static_cast<std::int8_t>(value); }
inline Words splat_words(int value) { return Words{} + static_cast<std::int16_t>(value); }

/// `yes` in the lanes of a mask, and `no` in the others.
template <class Mask, class Vector>
[[gnu::always_inline]] inline Vector select(Mask mask, Vector yes, Vector no) {
#if defined(HOSHI_TARGET_AVX512)
  return as<Vector>(
      _mm512_ternarylogic_epi64(as<Register>(mask), as<Register>(yes), as<Register>(no), 0xca));
#elif defined(HOSHI_TARGET_AVX2)
  // With the intrinsic, g++ 12 compares the mask with zero first.
  asm("vpblendvb %3, %2, %1, %0" : "=x"(no) : "x"(no), "x"(yes), "x"(mask));
  return no;
#else
  return no ^ ((no ^ yes) & as<Vector>(mask));
#endif
}

/// A bit for each lane of a mask.
inline std::uint64_t to_bits(Bytes mask) {
#if defined(HOSHI_TARGET_AVX512)
  return _mm512_movepi8_mask(as<Register>(mask));
#elif defined(HOSHI_X86)
  return static_cast<std::uint32_t>(HOSHI_X86(movemask_epi8)(as<Register>(mask)));
#else
  using Halves = std::uint64_t __attribute__((vector_size(width)));
  const Halves one_bit_each = as<Halves>(mask) & 0x8040201008040201;
  const auto sum_of_bytes = [](std::uint64_t half) { return half * 0x0101010101010101 >> 56; };
  return sum_of_bytes(one_bit_each[0]) | sum_of_bytes(one_bit_each[1]) << 8;
#endif
}

/// A bit for each lane that equals `a` or `b`. AVX-512 needs no mask in a register for that.
inline std::uint64_t either_bits(Bytes values, Bytes a, Bytes b) {
#if defined(HOSHI_TARGET_AVX512)
  return _kor_mask64(_mm512_cmpeq_epi8_mask(as<Register>(values), as<Register>(a)),
                     _mm512_cmpeq_epi8_mask(as<Register>(values), as<Register>(b)));
#else
  return to_bits((values == a) | (values == b));
#endif
}

/// to_bits(a > b), likewise.
inline std::uint64_t greater_bits(Bytes a, Bytes b) {
#if defined(HOSHI_TARGET_AVX512)
  return _mm512_cmpgt_epi8_mask(as<Register>(a), as<Register>(b));
#else
  return to_bits(a > b);
#endif
}

/// Whether any bit is set.
template <class Vector>
bool any_set(Vector vector) {
#if defined(HOSHI_TARGET_SCALAR)
  using Halves = std::uint64_t __attribute__((vector_size(width)));
  return (as<Halves>(vector)[0] | as<Halves>(vector)[1]) != 0;
#else
  return any(as<Bits>(vector));
#endif
}

template <class Vector>
Vector min(Vector a, Vector b) {
  return a < b ? a : b;
}

template <class Vector>
Vector max(Vector a, Vector b) {
  return a > b ? a : b;
}

inline Bytes min_unsigned(Bytes a, Bytes b) {
  return as<Bytes>(min(as<UnsignedBytes>(a), as<UnsignedBytes>(b)));
}

inline Bytes max_unsigned(Bytes a, Bytes b) {
  return as<Bytes>(max(as<UnsignedBytes>(a), as<UnsignedBytes>(b)));
}

/// The least of the bytes, taken as unsigned.
inline int least_unsigned(Bytes values) {
  using Block = std::uint8_t __attribute__((vector_size(16)));
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  auto least = load<Block>(&values);
  for (int first = 16; first < width; first += 16)
    least = min(least, load<Block>(reinterpret_cast<const char*>(&values) + first));
  least = min(least, as<Block>(__builtin_shufflevector(as<Halves>(least), Halves{}, 1, 2)));
  for (int shift = 32; shift >= 8; shift /= 2)
    least = min(least, as<Block>(as<Halves>(least) >> shift));
  return least[0];
}

/// Sums and differences that may wrap round, which those of signed lanes must not.
inline Bytes add_wrapping(Bytes a, Bytes b) {
  return as<Bytes>(as<UnsignedBytes>(a) + as<UnsignedBytes>(b));
}

inline Bytes subtract_wrapping(Bytes a, Bytes b) {
  return as<Bytes>(as<UnsignedBytes>(a) - as<UnsignedBytes>(b));
}

/// The unsigned sum, or 255 if that is less.
inline Bytes add_saturating(Bytes a, Bytes b) {
#if defined(HOSHI_X86)
  return as<Bytes>(HOSHI_X86(adds_epu8)(as<Register>(a), as<Register>(b)));
#else
  return add_wrapping(a, min_unsigned(b, ~a));
#endif
}

/// The unsigned difference, or 0 if that is more.
inline Bytes subtract_saturating(Bytes a, Bytes b) {
#if defined(HOSHI_X86)
  return as<Bytes>(HOSHI_X86(subs_epu8)(as<Register>(a), as<Register>(b)));
#else
  return subtract_wrapping(a, min_unsigned(a, b));
#endif
}

inline UnsignedWords subtract_saturating(UnsignedWords a, UnsignedWords b) {
#if defined(HOSHI_TARGET_SCALAR)
  return a - min(a, b);
#else
  return as<UnsignedWords>(words::subtract_saturating(as<Bits>(a), as<Bits>(b)));
#endif
}

/// The upper half of each product.
inline UnsignedWords multiply_high(UnsignedWords a, UnsignedWords b) {
#if defined(HOSHI_TARGET_SCALAR)
  const auto x = as<DoubleWords>(a);
  const auto y = as<DoubleWords>(b);
  return as<UnsignedWords>((x & 0xffff) * (y & 0xffff) >> 16 | ((x >> 16) * (y >> 16) & ~0xffffU));
#else
  return as<UnsignedWords>(words::multiply_high(as<Bits>(a), as<Bits>(b)));
#endif
}

/// The elements of `size` bytes from the first (0) or second (1) `half` of each block, taken from
/// `a` and `b` in turn.
template <int size, class Vector>
[[gnu::always_inline]] inline Vector interleave(Vector a, Vector b, int half) {
#if defined(HOSHI_X86)
  const auto x = as<Register>(a);
  const auto y = as<Register>(b);
  if constexpr (size == 1) {
    return as<Vector>(half == 0 ? HOSHI_X86(unpacklo_epi8)(x, y) : HOSHI_X86(unpackhi_epi8)(x, y));
  } else if constexpr (size == 2) {
    return as<Vector>(half == 0 ? HOSHI_X86(unpacklo_epi16)(x, y)
                                : HOSHI_X86(unpackhi_epi16)(x, y));
  } else if constexpr (size == 4) {
    return as<Vector>(half == 0 ? HOSHI_X86(unpacklo_epi32)(x, y)
                                : HOSHI_X86(unpackhi_epi32)(x, y));
  } else {
    return as<Vector>(half == 0 ? HOSHI_X86(unpacklo_epi64)(x, y)
                                : HOSHI_X86(unpackhi_epi64)(x, y));
  }
#else
  const auto x = as<Bytes>(a);
  const auto y = as<Bytes>(b);
  const auto shuffle = [&]<int first, int... i>() {
    return as<Vector>(__builtin_shufflevector(
        x, y, (first + i / size % 2 * 16 + i / (2 * size) * size + i % size)...));
  };
  return half == 0
             ? shuffle
                   .template operator()<0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>()
             : shuffle
                   .template operator()<8, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>();
#endif
}

/// Words from their low and high bytes, for half of the lanes of each block.
[[gnu::always_inline]] inline Words widen(Bytes low, Bytes high, int half) {
  return as<Words>(interleave<1>(low, high, half));
}

/// Undoes widen(), for words from -128 to 127, such as masks.
inline Bytes narrow(Words first, Words second) {
#if defined(HOSHI_X86)
  return as<Bytes>(HOSHI_X86(packs_epi16)(as<Register>(first), as<Register>(second)));
#else
  return __builtin_shufflevector(as<Bytes>(first), as<Bytes>(second), 0, 2, 4, 6, 8, 10, 12, 14, 16,
                                 18, 20, 22, 24, 26, 28, 30);
#endif
}

/// Undoes widen() for any words.
[[gnu::always_inline]] inline void split(const UnsignedWords (&halves)[2], Bytes& low,
                                         Bytes& high) {
#if defined(HOSHI_X86)
  const auto low_bytes_first = HOSHI_X86(unpacklo_epi64)(as<Register>(repeat(0x0e0c0a0806040200)),
                                                         as<Register>(repeat(0x0f0d0b0907050301)));
  const auto first = as<Bytes>(HOSHI_X86(shuffle_epi8)(as<Register>(halves[0]), low_bytes_first));
  const auto second = as<Bytes>(HOSHI_X86(shuffle_epi8)(as<Register>(halves[1]), low_bytes_first));
  low = interleave<8>(first, second, 0);
  high = interleave<8>(first, second, 1);
#else
  low = narrow(as<Words>(halves[0]), as<Words>(halves[1]));
  high = narrow(as<Words>(halves[0] >> 8), as<Words>(halves[1] >> 8));
#endif
}

/// narrow() for words from 0 to 255.
inline Bytes narrow_unsigned(UnsignedWords first, UnsignedWords second) {
#if defined(HOSHI_X86)
  return as<Bytes>(HOSHI_X86(packus_epi16)(as<Register>(first), as<Register>(second)));
#else
  return narrow(as<Words>(first), as<Words>(second));
#endif
}

/// Takes four registers whose blocks each hold four runs of four bytes. Afterwards register i holds
/// byte i of every run: in each block, those of the first register's runs come first.
[[gnu::always_inline]] inline void transpose_runs(Bytes (&registers)[4]) {
  auto& [a, b, c, d] = registers;
#if defined(HOSHI_X86)
  const auto by_byte = as<Register>(HOSHI_X86(unpacklo_epi64)(
      as<Register>(repeat(0x0d0905010c080400)), as<Register>(repeat(0x0f0b07030e0a0602))));
  for (Bytes& each : registers)
    each = as<Bytes>(HOSHI_X86(shuffle_epi8)(as<Register>(each), by_byte));
  const Bytes pairs[] = {interleave<4>(a, b, 0), interleave<4>(c, d, 0), interleave<4>(a, b, 1),
                         interleave<4>(c, d, 1)};
  for (int i = 0; i < 4; ++i) registers[i] = interleave<8>(pairs[i & 2], pairs[i | 1], i % 2);
#else
  for (int stage = 0; stage < 4; ++stage) {
    const Bytes shuffled[] = {interleave<1>(a, c, 0), interleave<1>(a, c, 1),
                              interleave<1>(b, d, 0), interleave<1>(b, d, 1)};
    for (int i = 0; i < 4; ++i) registers[i] = shuffled[i];
  }
#endif
}

/// Multiplies `low` by `factor`, and returns the upper 64 bits of the product.
[[gnu::always_inline]] inline std::uint64_t multiply_wide(std::uint64_t& low,
                                                          std::uint64_t factor) {
#if defined(__BMI2__)
  std::uint64_t high;  // g++ 12 would pass the plain form's product through the stack.
  asm("mulx %2, %0, %1" : "+d"(low), "=r"(high) : "r"(factor));
  return high;
#else
  const auto product = __uint128_t{low} * factor;
  low = static_cast<std::uint64_t>(product);
  return static_cast<std::uint64_t>(product >> 64);
#endif
}

/// If `bits` is zero, it becomes `next` and the pointer moves on by one. There is no branch, which
/// g++ would make of the plain form.
template <class T>
[[gnu::always_inline]] inline void advance_if_zero(std::uint64_t& bits, const T*& pointer,
                                                   std::uint64_t next) {
#if defined(__x86_64__)
  asm("test %0, %0; cmovz %2, %0; cmovz %3, %1"
      : "+&r"(bits), "+r"(pointer)
      : "r"(next), "r"(pointer + 1)
      : "cc");
#else
  pointer += bits == 0;
  bits = bits == 0 ? next : bits;
#endif
}

}  // namespace hoshi::kernels::HOSHI_TARGET::byte_lanes
