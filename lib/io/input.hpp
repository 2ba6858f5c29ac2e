// A stream of bytes from a file, from memory or from an archive, with look-ahead.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "hoshi/result.hpp"

namespace hoshi::detail::io {

inline constexpr std::size_t archive_header_size = 512;
inline constexpr std::string_view seven_zip_mark = "7z\xbc\xaf";

/// Whether a file is an archive or compressed, judged by its first `archive_header_size` bytes.
bool is_archive(std::string_view head);

class Input {
 public:
  /// Fills some of a block, and returns how much; 0 at the end.
  using Read = std::function<Result<std::size_t>(std::span<char>)>;

  explicit Input(Read read) : read_(std::move(read)) {}
  /// `bytes` must outlive it.
  static Input of(std::string_view bytes);

  /// The next `length` bytes, or fewer at the end. peek() leaves them to be read again.
  Result<std::string_view> peek(std::size_t length);
  Result<std::string> read(std::size_t length);

 private:
  Read read_;
  std::string buffer_;
  bool ended_ = false;
};

}  // namespace hoshi::detail::io
