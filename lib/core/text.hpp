// Reading what people type, and quoting it back safely in errors.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/result.hpp"

namespace hoshi::detail {

/// `text` in quotes for a one-line message: control characters are escaped and long text is cut.
std::string quote(std::string_view text);

/// `text` with its control characters escaped, so that it stays on one line.
std::string printable(std::string_view text);

std::string_view trim(std::string_view text);
std::string ascii_lower(std::string_view text);

/// The trimmed pieces between separators; there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

/// "a, b or c".
std::string alternatives(std::span<const std::string_view> names);

/// " (did you mean playout?)" if `text` is a typo or a prefix of one of `names`; otherwise "".
std::string suggestion(std::string_view text, std::span<const std::string_view> names);

/// The decimal number that makes up the whole of `text`, if it fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Reads a whole number written as 2000000, 2_000_000, 2,000,000, 2e6, 2M or 0.002G (k, M, G and T,
/// in either case), if it fits. It is read exactly: 1.2345k is not a count.
std::optional<std::uint64_t> parse_count(std::string_view text);

/// The index of `text` among `names`, ignoring case; the error calls it a `what`.
Result<std::size_t> find_name(std::string_view what, std::span<const std::string_view> names,
                              std::string_view text);

/// Reads an enumerator whose value is its index among `names`.
template <class Enum>
Result<Enum> parse_name(std::string_view what, std::span<const std::string_view> names,
                        std::string_view text) {
  const Result<std::size_t> index = find_name(what, names, text);
  if (!index) return index.error();
  return static_cast<Enum>(*index);
}

}  // namespace hoshi::detail
