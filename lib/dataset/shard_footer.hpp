// The comment at the end of a shard, by which it vouches for itself before a manifest lists it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hoshi/dataset.hpp"

namespace hoshi::detail::dataset {

struct ShardFooter {
  std::uint64_t plan = 0;  ///< Its fingerprint.
  std::uint64_t shard = 0;
  std::uint64_t positions = 0;
};

/// The comment for a file, which finish_seal() completes with the checksum of what precedes it.
std::string seal_text(const ShardFooter& seal);
void finish_seal(std::string& file, ShardFormat format);

/// What a file's seal says of it.
struct SealedFile {
  ShardFooter seal;
  std::uint64_t bytes = 0;
  std::uint32_t crc = 0;  ///< That the whole file has if it is sound.
};

/// Empty if the bytes do not end in a seal.
std::optional<SealedFile> seal_in(std::string_view file, ShardFormat format);
/// Reads the end of the file only. These two fail with the system's reason.
Result<std::optional<SealedFile>> read_seal(const std::string& path, ShardFormat format);
Result<std::uint32_t> checksum_of_file(const std::string& path);

}  // namespace hoshi::detail::dataset
