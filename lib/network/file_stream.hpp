// The contents of a network's file, which may be compressed.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/decompressor.hpp"
#include "io/input.hpp"

namespace hoshi::detail::network {

/// Every member throws BadResult if the input cannot be read or its compression is damaged.
class FileStream {
 public:
  explicit FileStream(io::Input input);

  /// The next byte, which is left to be read. Empty at the end.
  std::optional<char> peek();
  void skip() { unread_.remove_prefix(1); }
  /// Fills `bytes`, or returns false if the contents end first.
  bool read(std::span<char> bytes);

  /// The CRC-32 of the contents, once they have all been read.
  std::uint32_t checksum() const { return checksum_; }

 private:
  void refill();

  /// One of these is set.
  std::optional<io::Input> plain_;
  std::unique_ptr<io::Decompressor> gzip_;
  std::string block_;
  std::string_view unread_;
  std::uint32_t checksum_ = 0;
};

}  // namespace hoshi::detail::network
