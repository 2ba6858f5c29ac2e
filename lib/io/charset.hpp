// Turning the bytes of old and foreign files into UTF-8. Charsets go by iconv's names.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace hoshi::detail::io {

/// Converts one charset to UTF-8. What it cannot read becomes U+FFFD.
class Decoder {
 public:
  /// A charset that the system lacks is read as ASCII.
  explicit Decoder(const std::string& charset);

  /// Appends the text of `bytes` to `text`. A character that is cut short waits for the next call,
  /// unless this is the `last`.
  void decode(std::string_view bytes, bool last, std::string& text);

 private:
  std::unique_ptr<void, int (*)(void*)> converter_;
  std::size_t unit_;  // The bytes to skip after a bad character.
  std::string waiting_;
};

bool is_ascii(std::string_view bytes);

/// For a charset that extends ASCII.
std::string to_utf8(std::string_view bytes, const std::string& charset);

/// The length of the well-formed UTF-8 character that `bytes` begin with, or 0.
std::size_t utf8_length(std::string_view bytes);

/// The kind of UTF-16 or UTF-32 that a file with these first bytes is in; empty if it is neither.
std::string wide_charset(std::string_view head);

/// The charset that `sample` is in, given the name that its file declares, which may be empty or
/// wrong. Pieces of the sample are separated by line feeds.
std::string guess_charset(std::string_view sample, std::string_view declared);

}  // namespace hoshi::detail::io
