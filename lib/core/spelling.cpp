#include "core/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/text.hpp"

namespace hoshi::detail {
namespace {

/// How many letters must be added, dropped, changed or swapped with the next to make `a` into `b`.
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

}  // namespace hoshi::detail
