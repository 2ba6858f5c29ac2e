#include "dataset/crc32.hpp"

#include <zlib.h>

#include <array>
#include <vector>

namespace hoshi::detail::dataset {
namespace {

/// Enough for a float on every point of the largest board.
constexpr std::size_t longest_patched = 2560;

/// A CRC is linear: flipping a bit changes it by an amount that depends only on how far the bit is
/// from the end. These are the amounts for the two halves of a byte.
using Effects = std::array<std::array<std::uint32_t, 16>, 2>;

/// By the number of bytes that follow.
std::vector<Effects> make_effects() {
  constexpr std::uint32_t polynomial = 0xedb88320;
  std::vector<Effects> table(longest_patched);
  std::uint32_t effect = 1;
  for (Effects& halves : table) {
    for (int bit = 7; bit >= 0; --bit) {
      effect = effect >> 1 ^ (effect & 1) * polynomial;
      for (unsigned half = 0; half < 16; ++half) {
        halves[bit / 4][half] ^= (half >> bit % 4 & 1) * effect;
      }
    }
  }
  return table;
}

}  // namespace

std::uint32_t checksum(std::string_view bytes, std::uint32_t before) {
  if (bytes.empty()) return before;
  return static_cast<std::uint32_t>(
      crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint32_t joined_checksum(std::uint32_t first, std::uint32_t second,
                              std::uint64_t second_size) {
  return static_cast<std::uint32_t>(
      crc32_combine(first, second, static_cast<z_off_t>(second_size)));
}

std::uint32_t checksum(std::string_view bytes, std::uint32_t before, const CrcBase& base,
                       std::span<const std::uint32_t> differences) {
  const std::size_t size = bytes.size();
  if (size < sizeof before || size > longest_patched || differences.size() > size / 8) {
    return checksum(bytes, before);
  }
  static const std::vector<Effects> effects = make_effects();
  std::uint32_t after = base.after;
  const auto flip = [&](std::size_t at, unsigned bits) {
    const Effects& halves = effects[size - 1 - at];
    after ^= halves[0][bits & 15] ^ halves[1][bits >> 4 & 15];
  };
  // The checksum so far acts like a change to the first four bytes.
  for (std::size_t at = 0; at < sizeof before; ++at) flip(at, (before ^ base.before) >> 8 * at);
  for (const std::uint32_t at : differences) flip(at, bytes[at] ^ base.bytes[at]);
  return after;
}

}  // namespace hoshi::detail::dataset
