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
inline constexpr std::string_view gzip_mark = "\x1f\x8b";
inline constexpr std::string_view seven_zip_mark = "7z\xbc\xaf";

/// These judge a file by its first `archive_header_size` bytes.
bool is_compressed(std::string_view head);
bool is_container(std::string_view head);
inline bool is_archive(std::string_view head) { return is_compressed(head) || is_container(head); }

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
  /// As many bytes as are at hand, and none only at the end. So no error hides the bytes before it.
  Result<std::string> read_some();
  Result<std::size_t> read_some(std::span<char> block);
  /// Puts bytes back, to be read next.
  void unread(std::string_view bytes) { buffer_.insert(0, bytes); }

 private:
  Read read_;
  std::string buffer_;
  bool ended_ = false;
};

}  // namespace hoshi::detail::io
