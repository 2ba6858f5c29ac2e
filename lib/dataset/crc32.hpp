// The CRC-32 of zip and gzip.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace hoshi::detail::dataset {

/// Continues from the checksum of the bytes `before`.
std::uint32_t checksum(std::string_view bytes, std::uint32_t before = 0);

/// A text that has been checksummed.
struct Checksummed {
  std::string bytes;
  std::uint32_t before = 0;
  std::uint32_t after = 0;
};

/// The same as checksum(), for bytes that equal those of `base` but for the `differences`. It reads
/// only those, where zlib would spend a sixth of an export on the rest.
std::uint32_t checksum(std::string_view bytes, std::uint32_t before, const Checksummed& base,
                       std::span<const std::uint32_t> differences);

/// The checksum of two texts, concatenated.
std::uint32_t joined_checksum(std::uint32_t first, std::uint32_t second, std::uint64_t second_size);

}  // namespace hoshi::detail::dataset
