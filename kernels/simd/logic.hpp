// Functions of three registers, bit by bit. AVX-512 has one instruction for any of them, but
// compilers find the best grouping of a longer formula only now and then.
#pragma once

#include "simd/simd.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

#if defined(HOSHI_TARGET_AVX512)
inline constexpr bool has_ternary_logic = true;
#else
inline constexpr bool has_ternary_logic = false;
#endif

#if defined(HOSHI_TARGET_AVX512) || defined(HOSHI_TARGET_NEON)
inline constexpr int register_count = 32;
#else
inline constexpr int register_count = 16;
#endif

/// A value from memory that is needed twice. g++ would otherwise load it twice.
[[gnu::always_inline]] inline Bits load_once(Bits bits) {
#if defined(HOSHI_TARGET_AVX2) || defined(HOSHI_TARGET_AVX512)
  asm("" : "+v"(bits));
#endif
  return bits;
}

/// `formula(a, b, c)`, for a generic lambda that captures nothing. The instruction overwrites `a`
/// and can read `c` from memory, and g++ keeps that order: so `a` should not be needed again.
template <class Formula>
[[gnu::always_inline]] inline Bits logic(Bits a, Bits b, Bits c, [[maybe_unused]] Formula formula) {
#if defined(HOSHI_TARGET_AVX512)
  constexpr int truth_table = Formula()(0xf0, 0xcc, 0xaa) & 0xff;
  return as<Bits>(
      _mm512_ternarylogic_epi64(as<Register>(a), as<Register>(b), as<Register>(c), truth_table));
#else
  return formula(a, b, c);
#endif
}

/// a & b & c
inline Bits and_and(Bits a, Bits b, Bits c) {
  return logic(a, b, c, [](auto x, auto y, auto z) { return x & y & z; });
}

/// a | b | c
inline Bits or_or(Bits a, Bits b, Bits c) {
  return logic(a, b, c, [](auto x, auto y, auto z) { return x | y | z; });
}

/// a ^ b ^ c
inline Bits xor_xor(Bits a, Bits b, Bits c) {
  return logic(a, b, c, [](auto x, auto y, auto z) { return x ^ y ^ z; });
}

/// `b` where `mask` is set, and `a` elsewhere.
inline Bits replace_where(Bits a, Bits b, Bits mask) {
  return logic(a, b, mask, [](auto x, auto y, auto z) { return x ^ ((x ^ y) & z); });
}

/// Exchanges `a` and `b` where `mask` is set.
inline void swap_where(Bits& a, Bits& b, Bits mask) {
  if constexpr (has_ternary_logic) {
    const Bits old_a = a;
    a = replace_where(a, b, mask);
    b = replace_where(b, old_a, mask);
  } else {
    const Bits difference = (a ^ b) & mask;
    a ^= difference;
    b ^= difference;
  }
}

/// a & (b | c)
inline Bits and_or(Bits a, Bits b, Bits c) {
  return logic(a, b, c, [](auto x, auto y, auto z) { return x & (y | z); });
}

/// a | (b & c)
inline Bits or_and(Bits a, Bits b, Bits c) {
  return logic(a, b, c, [](auto x, auto y, auto z) { return x | (y & z); });
}

/// a | (b & ~c)
inline Bits or_unless(Bits a, Bits b, Bits c) {
  return logic(a, b, c, [](auto x, auto y, auto z) { return x | (y & ~z); });
}

/// a & ~(b & c)
inline Bits unless_both(Bits a, Bits b, Bits c) {
  return logic(a, b, c, [](auto x, auto y, auto z) { return x & ~(y & z); });
}

}  // namespace hoshi::kernels::HOSHI_TARGET
