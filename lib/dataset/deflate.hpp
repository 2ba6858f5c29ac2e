// Deflate (RFC 1951) for the rows of an array.
//
// It is our own for two reasons. A library's output may change with its version, and a data set
// must not. And it looks for a match in one place only: on a shard of 364 MB the whole export took
// 0.30 s for 9.95 MB, where libdeflate at level 1 needed 0.83 s for 16.5 MB, and zlib at level 6
// 2.66 s for 9.64 MB.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hoshi::detail::dataset {

/// Whole deflate blocks, none of them final, that refer to nothing outside. Chunks that were made
/// apart can thus be joined in any order.
struct DeflateChunk {
  std::string bytes;
  std::uint64_t uncompressed_size = 0;
  std::uint32_t crc = 0;
};

/// The text as it is. It must be shorter than 64 KiB.
DeflateChunk stored_chunk(std::string_view text);

/// Compresses rows of which each resembles the last but one, as a player's positions do.
class RowDeflater {
 public:
  void add(std::string_view row);
  /// Returns the rows so far, and begins anew.
  DeflateChunk finish();

 private:
  DeflateChunk chunk_;  // Its bytes have room to spare until the end.
  std::size_t bit_count_ = 0;
  std::array<std::string, 2> earlier_;  // The last two rows.
  std::size_t older_ = 0;               // Which of those is the last but one.
  std::vector<std::uint32_t> differences_;
};

}  // namespace hoshi::detail::dataset
