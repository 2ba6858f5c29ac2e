// The contents of a network's file, which may be compressed.
#pragma once

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/input.hpp"

namespace hoshi::detail::network {

/// Every member throws BadResult if the input cannot be read or its compression is damaged.
/// libarchive is of no use here, as it does not test gzip's checksum.
class FileStream {
 public:
  explicit FileStream(io::Input input);
  FileStream(const FileStream&) = delete;
  FileStream& operator=(const FileStream&) = delete;
  ~FileStream();

  /// The next byte, which is left to be read. Empty at the end.
  std::optional<char> peek();
  void skip() { unread_.remove_prefix(1); }
  /// Fills `bytes`, or returns false if the contents end first.
  bool read(std::span<char> bytes);

  /// The CRC-32 of the contents, once they have all been read.
  std::uint32_t checksum() const { return checksum_; }

 private:
  void refill();
  void inflate_block();

  io::Input input_;
  bool compressed_ = false;
  bool inside_member_ = false;
  z_stream inflater_{};
  std::string compressed_block_;
  std::string block_;
  std::string_view unread_;
  std::uint32_t checksum_ = 0;
};

}  // namespace hoshi::detail::network
