// Picking any 64 of 128 bits in memory, with a byte shuffle and a test.
#pragma once

#include <cstdint>

#include "simd/bytes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

class BitGather {
 public:
  /// Bit `index` of the result is to be bit `source`, below 128, of the memory.
  void set(int index, int source) {
    bytes_[index] = static_cast<std::uint8_t>(source / 8);
    bits_[index] = static_cast<std::uint8_t>(1 << source % 8);
  }

  /// Reads 16 bytes.
  std::uint64_t operator()(const std::uint8_t* from) const {
    std::uint64_t gathered = 0;
#pragma GCC unroll 8
    for (int first = 0; first < 64; first += bytes::width) {
      gathered |=
          test(bytes::shuffle(from, bytes::load(bytes_ + first)), bytes::load(bits_ + first))
          << first;
    }
    return gathered;
  }

 private:
  /// A bit for each byte that has its one bit of `bits`.
  static std::uint64_t test(Bits values, Bits bits) {
#if defined(HOSHI_TARGET_AVX512)
    return _mm512_test_epi8_mask(as<__m512i>(values), as<__m512i>(bits));
#elif defined(HOSHI_TARGET_AVX2)
    return static_cast<std::uint32_t>(
        _mm256_movemask_epi8(_mm256_cmpeq_epi8(as<__m256i>(values & bits), as<__m256i>(bits))));
#elif defined(HOSHI_TARGET_SSE42)
    return _mm_movemask_epi8(_mm_cmpeq_epi8(as<__m128i>(values & bits), as<__m128i>(bits)));
#else
    const Bits ones = bytes::nonzero(values & bits);
    std::uint64_t mask = 0;
    for (int i = 0; i < bytes::width / 8; ++i) {
      mask |= element<std::uint64_t>(ones, i) * 0x0102040810204080 >> 56 << 8 * i;
    }
    return mask;
#endif
  }

  alignas(64) std::uint8_t bytes_[64]{};
  std::uint8_t bits_[64]{};
};

}  // namespace hoshi::kernels::HOSHI_TARGET
