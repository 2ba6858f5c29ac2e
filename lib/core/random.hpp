// Seeds. docs/reference/playouts.md gives the whole path from a seed to a game.
#pragma once

#include <cstdint>
#include <string_view>

namespace hoshi::detail {

/// The output function of SplitMix64: a bijection that spreads every bit over the word.
constexpr std::uint64_t mix(std::uint64_t word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

/// SplitMix64, for everything random but the moves of a playout.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return mix(state_ += step); }

  /// Skips `count` outputs.
  constexpr Random& discard(std::uint64_t count) {
    state_ += count * step;
    return *this;
  }

  /// Exactly uniform from 0 to `bound` - 1.
  constexpr std::uint64_t below(std::uint64_t bound) {
    const std::uint64_t threshold = -bound % bound;
    std::uint64_t word = next();
    while (word < threshold) word = next();
    return word % bound;
  }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

  std::uint64_t state_;
};

/// The key of item number `index` of a seed, from which all its randomness comes.
constexpr std::uint64_t key_of(std::uint64_t seed, std::uint64_t index) {
  return Random(Random(seed).next()).discard(index).next();
}

/// Returns a hash of some bytes. Stored files hold it, so it never changes.
constexpr std::uint64_t hash_of_text(std::string_view text) {
  std::uint64_t hash = 0;
  for (const unsigned char byte : text) hash = mix(hash + byte + 1);
  return hash;
}

}  // namespace hoshi::detail
