#include "dataset/crc32.hpp"

#include <zlib.h>

#include <array>
#include <vector>

namespace hoshi::detail::dataset {
namespace {

/// A CRC is linear, so flipping bits changes it by an amount that depends only on how many bytes
/// follow. These are the amounts for the values of the two halves of a byte.
using FlipEffects = std::array<std::array<std::uint32_t, 16>, 2>;

/// By the number of bytes that follow, for rows of up to five bytes a point of the largest board.
std::vector<FlipEffects> make_flip_effects() {
  const z_crc_t* const of_last_byte = get_crc_table();
  std::vector<FlipEffects> table(3125);
  for (unsigned bits = 0; bits < 32; ++bits) {
    std::uint32_t effect = of_last_byte[bits % 16 << bits / 16 * 4];
    for (FlipEffects& halves : table) {
      halves[bits / 16][bits % 16] = effect;
      effect = effect >> 8 ^ of_last_byte[effect & 0xff];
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

std::uint32_t checksum(std::string_view bytes, std::uint32_t before, const Checksummed& base,
                       std::span<const std::uint32_t> differences) {
  static const std::vector<FlipEffects> effects = make_flip_effects();
  const std::size_t size = bytes.size();
  if (size < sizeof before || size > effects.size() || differences.size() > size / 4)
    return checksum(bytes, before);
  std::uint32_t after = base.after;
  const auto flip = [&](std::size_t at, unsigned bits) {
    const FlipEffects& halves = effects[size - 1 - at];
    after ^= halves[0][bits & 15] ^ halves[1][bits >> 4 & 15];
  };
  // The checksum so far acts like a change to the first four bytes.
  for (std::size_t at = 0; at < sizeof before; ++at) flip(at, (before ^ base.before) >> 8 * at);
  for (const std::uint32_t at : differences) flip(at, bytes[at] ^ base.bytes[at]);
  return after;
}

std::uint32_t joined_checksum(std::uint32_t first, std::uint32_t second,
                              std::uint64_t second_size) {
  return static_cast<std::uint32_t>(
      crc32_combine(first, second, static_cast<z_off_t>(second_size)));
}

}  // namespace hoshi::detail::dataset
