// Finds the few bytes in which a row of training data differs from an earlier one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/bytes.hpp"
#include "simd/limbs.hpp"

namespace hoshi::kernels::HOSHI_TARGET::inputs {

inline std::uint32_t* find_differences(const std::uint8_t* a, const std::uint8_t* b,
                                       std::size_t size, std::uint32_t* found) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  constexpr std::size_t block = 64 * word;
  const std::size_t whole = size / word * word;
  const auto difference_at = [&](std::size_t at) {
    return bytes::load<std::uint64_t>(a + at) ^ bytes::load<std::uint64_t>(b + at);
  };
  for (std::size_t first = 0; first < whole; first += block) {
    // Which words differ cannot be predicted, so they are found without a branch.
    const std::size_t end = first + block < whole ? first + block : whole;
    std::uint64_t differing = 0;
    std::size_t at = first;
    for (; at + bytes::width <= end; at += bytes::width) {
      const Bits some = bytes::load(a + at) ^ bytes::load(b + at);
      differing |= std::uint64_t{Limb<bytes::width / word>::nonzero(some)} << (at - first) / word;
    }
    for (; at < end; at += word)
      differing |= std::uint64_t{difference_at(at) != 0} << (at - first) / word;

    for (; differing != 0; differing &= differing - 1) {
      const std::size_t start = first + word * __builtin_ctzll(differing);
      for (std::uint64_t bits = difference_at(start); bits != 0;) {
        const int byte = __builtin_ctzll(bits) / 8;
        *found++ = static_cast<std::uint32_t>(start + byte);
        bits &= ~(std::uint64_t{0xff} << 8 * byte);
      }
    }
  }
  for (std::size_t at = whole; at < size; ++at) {
    *found = static_cast<std::uint32_t>(at);
    found += a[at] != b[at] ? 1 : 0;
  }
  return found;
}

}  // namespace hoshi::kernels::HOSHI_TARGET::inputs
