// The CRC-32 of zip and gzip.
#pragma once

#include <cstdint>
#include <string_view>

namespace hoshi::detail::dataset {

/// Continues from the checksum of the bytes `before`.
std::uint32_t checksum(std::string_view bytes, std::uint32_t before = 0);

/// The checksum of two texts, concatenated.
std::uint32_t joined_checksum(std::uint32_t first, std::uint32_t second, std::uint64_t second_size);

}  // namespace hoshi::detail::dataset
