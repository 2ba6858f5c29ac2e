#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hoshi::detail {
namespace {

/// The Damerau-Levenshtein distance, in its optimal string alignment form.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        edits[i][j] = i + j;
        continue;
      }
      edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1,
                              edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

std::string_view without_dashes(std::string_view word) {
  return word.substr(std::min(word.find_first_not_of('-'), word.size()));
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || byte == 0x7f) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += c;
    }
  }
  return shown;
}

std::string quote(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;  // UTF-8
  return fmt::format("'{}{}'", printable(text.substr(0, length)),
                     length < text.size() ? "..." : "");
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = text.find(separator);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::string alternatives(std::span<const std::string_view> names) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) list += i + 1 == names.size() ? " or " : ", ";
    list += names[i];
  }
  return list;
}

std::string suggestion(std::string_view text, std::span<const std::string_view> names) {
  constexpr std::size_t longest_name = 64;
  if (text.size() > longest_name) return "";
  const std::string typed = ascii_lower(without_dashes(trim(text)));
  std::string_view closest;
  std::size_t fewest = std::max<std::size_t>(typed.size() / 3, 1) + 1;
  for (const std::string_view name : names) {
    const std::string_view letters = without_dashes(name);
    const bool begins = typed.size() >= 3 && letters.starts_with(typed);
    const std::size_t edits = std::min(edit_distance(typed, letters), begins ? 1 : longest_name);
    if (edits < fewest && edits < typed.size()) closest = name, fewest = edits;
  }
  return closest.empty() ? "" : fmt::format(" (did you mean {}?)", closest);
}

Result<std::size_t> find_name(std::string_view what, std::span<const std::string_view> names,
                              std::string_view text) {
  const auto found = std::find(names.begin(), names.end(), ascii_lower(trim(text)));
  if (found == names.end()) {
    return Error{fmt::format("unknown {} {}{}: use {}", what, quote(text), suggestion(text, names),
                             alternatives(names))};
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace hoshi::detail
