// The CRC-32 of zip and gzip.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace hoshi::detail::dataset {

/// Continues from the checksum of the bytes `before`.
std::uint32_t checksum(std::string_view bytes, std::uint32_t before = 0);

/// The checksum of two texts, concatenated.
std::uint32_t joined_checksum(std::uint32_t first, std::uint32_t second, std::uint64_t second_size);

/// Some bytes, with the checksums before and after them.
struct CrcBase {
  std::string_view bytes;
  std::uint32_t before;
  std::uint32_t after;
};

/// The same as checksum(), for bytes that are those of `like` but at the `differences`. Where these
/// are few, it takes time for them alone.
std::uint32_t checksum(std::string_view bytes, std::uint32_t before, const CrcBase& base,
                       std::span<const std::uint32_t> differences);

}  // namespace hoshi::detail::dataset
