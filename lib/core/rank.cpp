// Parsing ranks as people and servers write them.
#include "hoshi/rank.hpp"

#include <fmt/format.h>

#include <optional>

#include "core/text.hpp"

namespace hoshi {
namespace {

constexpr int weakest_kyu = 30;
constexpr int strongest_dan = 9;

Error bad_rank(std::string_view text) {
  return {fmt::format("invalid rank {}: use an amateur rank from {}k to 1k or 1d to {}d",
                      detail::quote(text), weakest_kyu, strongest_dan)};
}

/// Removes the first of the space-separated `words` that `text` begins with, and gives its place.
std::optional<int> take(std::string_view& text, std::string_view words) {
  int place = 0;
  for (const std::string_view word : detail::split(words, ' ')) {
    if (text.starts_with(word)) {
      text.remove_prefix(word.size());
      return place;
    }
    ++place;
  }
  return std::nullopt;
}

/// Up to two digits, or a Chinese numeral such as 二十三; 0 if there is neither.
int take_number(std::string_view& text) {
  constexpr std::string_view digits = "0 1 2 3 4 5 6 7 8 9 ０ １ ２ ３ ４ ５ ６ ７ ８ ９";
  constexpr std::string_view numerals = "〇 一 二 三 四 五 六 七 八 九";
  if (take(text, "初 초 sho")) return 1;
  if (const auto first = take(text, digits)) {
    const auto second = take(text, digits);
    return second ? *first % 10 * 10 + *second % 10 : *first % 10;
  }
  const auto first = take(text, numerals);
  if (!take(text, "十")) return first.value_or(0);
  return first.value_or(1) * 10 + take(text, numerals).value_or(0);
}

void skip(std::string_view& text, std::string_view words) {
  do {
    text = detail::trim(text);
  } while (take(text, words));
}

}  // namespace

Result<Rank> Rank::kyu(int number) {
  if (number < 1 || number > weakest_kyu) return bad_rank(fmt::format("{}k", number));
  return Rank(1 - number);
}

Result<Rank> Rank::dan(int number) {
  if (number < 1 || number > strongest_dan) return bad_rank(fmt::format("{}d", number));
  return Rank(number);
}

Result<Rank> parse_rank(std::string_view text) {
  const std::string lower = detail::ascii_lower(text);
  std::string_view rest = detail::trim(lower);
  const int number = take_number(rest);
  skip(rest, "st nd rd th - . \u00A0 \u3000");
  const bool is_kyu = take(rest, "kyu kyū k ｋ Ｋ 級 级 급").has_value();
  const bool is_dan = !is_kyu && take(rest, "dan d ｄ Ｄ 段 단");
  skip(rest, "? * \u00A0 \u3000");  // Servers mark how sure a rank is.
  if ((is_kyu || is_dan) && rest.empty()) {
    if (auto rank = is_kyu ? Rank::kyu(number) : Rank::dan(number)) return rank;
  }
  return bad_rank(text);
}

std::string to_string(Rank rank) {
  return fmt::format("{}{}", rank.number(), rank.is_dan() ? 'd' : 'k');
}

}  // namespace hoshi
