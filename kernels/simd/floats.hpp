// A register of floats, with arithmetic that gives the same bits on every target.
#pragma once

#include <cstdint>

#include "simd/simd.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

#if defined(HOSHI_TARGET_SCALAR)
using Floats = float;
using FloatBits = std::uint32_t;
#else
/// The compiler's own vector type, whose operators also take a float on one side.
using Floats = float __attribute__((vector_size(sizeof(Register))));
using FloatBits = std::uint32_t __attribute__((vector_size(sizeof(Register))));
#endif

inline constexpr int float_lanes = sizeof(Floats) / sizeof(float);

#if defined(HOSHI_TARGET_AVX512) || defined(HOSHI_TARGET_NEON)
inline constexpr int float_registers = 32;
#else
inline constexpr int float_registers = 16;
#endif

namespace floats {

/// The address must be a multiple of the register's size.
inline Floats load(const float* from) { return *reinterpret_cast<const Floats*>(from); }
inline void store(float* to, Floats value) { *reinterpret_cast<Floats*>(to) = value; }

inline Floats broadcast(float value) { return value - Floats{}; }

/// These give `b` if either is NaN, and for two zeros of any sign.
inline Floats max(Floats a, Floats b) { return a > b ? a : b; }
inline Floats min(Floats a, Floats b) { return a < b ? a : b; }

#if defined(HOSHI_TARGET_SSE42)
/// Returns a × b + c for two lanes. The product of two floats is exact as a double. An inexact sum
/// is rounded to the neighbour whose last bit is odd, so that rounding it again to a float does no
/// harm (Boldo and Melquiond, "Emulation of FMA and correctly rounded sums", 2008).
inline __m128 fma_of_low_lanes(__m128 a, __m128 b, __m128 c) {
  const __m128d product = _mm_cvtps_pd(a) * _mm_cvtps_pd(b);
  const __m128d addend = _mm_cvtps_pd(c);
  const __m128d sum = product + addend;
  const __m128d added = sum - product;
  const __m128d error = (product - (sum - added)) + (addend - added);
  const __m128d sign = error * sum;
  const auto too_far = as<Bits>(sign < 0);
  const auto inexact = too_far | as<Bits>(sign > 0);
  return _mm_cvtpd_ps(as<__m128d>((as<Bits>(sum) + too_far) | (inexact & 1)));
}
#endif

/// Returns a × b + c, rounded once.
inline Floats fma(Floats a, Floats b, Floats c) {
#if defined(HOSHI_TARGET_SCALAR)
  return __builtin_fmaf(a, b, c);
#elif defined(HOSHI_TARGET_SSE42)
  return _mm_movelh_ps(
      fma_of_low_lanes(a, b, c),
      fma_of_low_lanes(_mm_movehl_ps(a, a), _mm_movehl_ps(b, b), _mm_movehl_ps(c, c)));
#elif defined(HOSHI_TARGET_AVX2)
  return _mm256_fmadd_ps(a, b, c);
#elif defined(HOSHI_TARGET_AVX512)
  return _mm512_fmadd_ps(a, b, c);
#elif defined(HOSHI_TARGET_NEON)
  return vfmaq_f32(c, a, b);
#endif
}

inline Floats add_multiple(float a, Floats b, Floats c) { return fma(broadcast(a), b, c); }

}  // namespace floats
}  // namespace hoshi::kernels::HOSHI_TARGET
