// Deflate (RFC 1951) for the rows of an array.
//
// zlib's output may change with its version, and a data set must not. This encoder is also many
// times as fast, as it looks for a match in one place only.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace hoshi::detail {

/// The CRC-32 of zip and gzip, continued from that of the bytes `before`.
std::uint32_t checksum(std::string_view bytes, std::uint32_t before = 0);

/// Whole deflate blocks, none of them final, that refer to nothing outside. Pieces that were made
/// apart can thus be joined in any order.
struct Piece {
  std::string bytes;
  std::uint64_t plain_size = 0;
  std::uint32_t plain_crc = 0;
};

/// The text as it is. It must be shorter than 64 KiB.
Piece stored_piece(std::string_view text);

/// Compresses rows of which each resembles the last but one, as a player's positions do.
class RowDeflater {
 public:
  void add(std::string_view row);
  Piece finish() &&;

 private:
  Piece piece_;
  std::uint64_t pending_ = 0;  // The bits that do not fill a byte yet.
  int pending_count_ = 0;
  std::array<std::string, 2> earlier_;  // The last row but one, and the last.
};

}  // namespace hoshi::detail
