// Gathering the bits of a word that a mask selects, in their order: BMI2's PEXT.
#pragma once

#include <cstdint>

#include "simd/simd.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

constexpr std::uint64_t compress_slowly(std::uint64_t word, std::uint64_t mask) {
  std::uint64_t gathered = 0;
  for (int place = 0; mask != 0; mask &= mask - 1, ++place) {
    gathered |= (word >> __builtin_ctzll(mask) & 1) << place;
  }
  return gathered;
}

#if defined(__BMI2__)
inline constexpr bool has_fast_compress = true;
inline std::uint64_t compress(std::uint64_t word, std::uint64_t mask) {
  return _pext_u64(word, mask);
}
#else
inline constexpr bool has_fast_compress = false;
inline std::uint64_t compress(std::uint64_t word, std::uint64_t mask) {
  return compress_slowly(word, mask);
}
#endif

/// Without PEXT, a constant mask takes a shift for each of its runs of ones.
template <std::uint64_t mask, int place = 0>
std::uint64_t compress(std::uint64_t word) {
  if constexpr (mask == 0) {
    return 0;
  } else if constexpr (has_fast_compress) {
    return compress(word, mask);
  } else {
    constexpr std::uint64_t rest = mask & (mask + (mask & -mask));
    constexpr std::uint64_t run = mask ^ rest;
    return (word & run) >> (__builtin_ctzll(run) - place) |
           compress<rest, place + __builtin_popcountll(run)>(word);
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET
