// Converts text in a named charset to UTF-8. Bytes that do not decode become U+FFFD.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "hoshi/result.hpp"

namespace hoshi::detail::io {

inline constexpr std::string_view replacement_character = "\uFFFD";

/// iconv's name for a charset as files and people spell it. An empty name stays empty. Fails for
/// one that iconv lacks: as `unsupported` if it is a usual one, whose module is not installed.
Result<std::string> parse_charset(std::string_view name);

/// The charset that a byte-order mark at the start of `bytes` names.
std::optional<std::string> charset_of_bom(std::string_view bytes);

/// The bytes in a code unit: 2 for UTF-16, 4 for UTF-32, and 1 for the charsets that extend ASCII.
std::size_t code_unit_size(std::string_view charset);

bool is_ascii(std::string_view bytes);
bool is_utf8(std::string_view bytes);

std::string to_utf8(std::string_view bytes, const std::string& charset = "UTF-8");

/// UTF-8 text with ASCII in place of full-width digits, letters, signs and spaces.
std::string narrowed(std::string_view text);

/// The warning for a record in which to_utf8() replaced something.
std::string undecoded_text_warning(std::string_view charset);

/// Does what to_utf8() does, for bytes that arrive in blocks.
class Decoder {
 public:
  /// Only a charset that parse_charset() gave is sure to open.
  explicit Decoder(const std::string& charset);

  explicit operator bool() const { return converter_ != nullptr; }

  /// Appends to `text`. An incomplete character waits for the next call, unless this is the `last`.
  void decode(std::string_view bytes, bool last, std::string& text);

 private:
  std::unique_ptr<void, int (*)(void*)> converter_;
  std::size_t unit_;  // The bytes to skip after a bad character.
  std::string waiting_;
};

}  // namespace hoshi::detail::io
