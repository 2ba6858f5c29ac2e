// A shard's footer: the settings hash, shard number and CRC, stored as the zip or gzip comment.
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

/// The comment for a file, which finish_footer() completes with the checksum of what precedes it.
std::string footer_text(const ShardFooter& footer);
void finish_footer(std::string& file, ShardFormat format);

/// A file as its footer describes it.
struct ShardFileInfo {
  ShardFooter footer;
  std::uint64_t bytes = 0;
  std::uint32_t crc = 0;  ///< Of the whole file, if it is undamaged.
};

/// Returns the footer that the bytes end in, if they end in one.
std::optional<ShardFileInfo> parse_footer(std::string_view file, ShardFormat format);
/// Reads the end of the file only. These two fail with the system's reason.
Result<std::optional<ShardFileInfo>> read_footer(const std::string& path, ShardFormat format);
Result<std::uint32_t> checksum_of_file(const std::string& path);

}  // namespace hoshi::detail::dataset
