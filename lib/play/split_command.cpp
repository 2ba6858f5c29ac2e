#include "hoshi/player.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace hoshi {
namespace {

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

}  // namespace

Result<std::vector<std::string>> split_command(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (open_quote == 0 && is_among(c, " \t\r\n")) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (c == '\\' && i + 1 < line.size() &&
        (open_quote == 0 || (open_quote == '"' && is_among(line[i + 1], "\"\\$`")))) {
      words.back() += line[++i];
    } else if (open_quote == 0 ? is_among(c, "'\"") : c == open_quote) {
      open_quote = open_quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (open_quote != 0) {
    return Error{fmt::format("the command {} opens a quote: close it with {}", detail::quote(line),
                             open_quote)};
  }
  if (words.empty()) return Error{"a command is empty: give one such as \"gnugo --mode gtp\""};
  return words;
}

}  // namespace hoshi
