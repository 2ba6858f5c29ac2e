#include "io/game_result.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/text.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/point.hpp"

namespace hoshi::detail::io {
namespace {

using Kind = ResultKind;

/// Where the first of the space-separated words stands; std::string_view::npos if none does.
std::size_t find_word(std::string_view text, std::string_view words) {
  std::size_t first = std::string_view::npos;
  for (const std::string_view word : split(words, ' ')) first = std::min(first, text.find(word));
  return first;
}

bool mentions(std::string_view text, std::string_view words) {
  return find_word(text, words) != std::string_view::npos;
}

/// Removes the first decimal number, and all before it, from `text`.
std::optional<double> take_decimal(std::string_view& text) {
  const std::size_t begin = text.find_first_of(".0123456789");
  if (begin == std::string_view::npos) return std::nullopt;
  const std::size_t end = std::min(text.find_first_not_of(".0123456789", begin), text.size());
  const std::optional<double> number = parse_number<double>(text.substr(begin, end - begin));
  text.remove_prefix(end);
  return number;
}

/// Reads "3.5", "3目半", "반집", "3/4", "1又1/4" and "2¾", whatever the unit.
std::optional<double> read_margin(std::string_view text) {
  if (mentions(text, "一 二 三 四 五 六 七 八 九 十 两 +-")) return std::nullopt;
  const double part = mentions(text, "半 반 ½ half") ? 0.5
                      : mentions(text, "¼")          ? 0.25
                      : mentions(text, "¾")          ? 0.75
                                                     : 0;
  double whole = 0;
  std::optional<double> number = take_decimal(text);
  if (!number) return part > 0 ? std::optional(part) : std::nullopt;
  if (!text.starts_with('/') && mentions(text, "/4 /2")) {
    whole = *number;
    number = take_decimal(text);
  }
  const std::optional<double> divisor = text.starts_with('/') ? take_decimal(text) : 1;
  return number && divisor > 0 ? std::optional(whole + *number / *divisor + part) : std::nullopt;
}

/// Reads a result from text that begins with the winner's colour.
Kind kind_of(std::string_view text) {
  if (mentions(text, "+r resign 中盘 中盤 中押 认输 認輸 投了 불계")) return Kind::resignation;
  if (mentions(text, "+t time 时 時 시간")) return Kind::time;
  return mentions(text, "+f forfeit 反則 犯规 弃权 不戦 반칙 기권") ? Kind::forfeit : Kind::unknown;
}

void add_margin(std::string_view text, GameResult& result) {
  constexpr double largest = 2 * max_side * max_side + Komi::limit;
  const std::optional<double> margin = read_margin(text);
  // Fox writes W+0.02 for a game that was not counted.
  if (!margin || *margin > largest || (*margin > 0 && *margin < 0.1)) return;
  result.kind = Kind::counted;
  result.in_stones = mentions(text, "子 zi stone") || std::fmod(*margin, 0.5) == 0.25;
  result.score = *margin * (result.in_stones ? 2 : 1) * (result.winner == Color::black ? 1 : -1);
}

}  // namespace

GameResult parse_game_result(std::string_view text) {
  std::string plain = ascii_lower(trim(text));
  std::replace(plain.begin(), plain.end(), ',', '.');
  if (plain.find('+') != std::string_view::npos && plain.find('/') == std::string_view::npos)
    std::erase(plain, ' ');
  const bool is_short = plain.size() == 1 || (plain.size() > 1 && plain[1] == '+');
  const std::size_t black = is_short ? plain.rfind('b', 0) : find_word(plain, "black 黑 黒 흑");
  const std::size_t white = is_short ? plain.rfind('w', 0) : find_word(plain, "white 白 백");
  if (black == white) {
    const bool is_draw = plain == "0" || mentions(plain, "draw jigo 和棋 和局 持碁 ジゴ 무승부");
    return is_draw ? GameResult{Kind::counted, std::nullopt, 0} : GameResult();
  }

  const std::string_view rest = std::string_view(plain).substr(std::min(black, white));
  const bool wins = is_short || mentions(rest, "+ win won 胜 勝 승");
  if (!wins && !mentions(rest, "los resign 负 負 败 敗 输 輸 投了 패")) return {};
  // In "White resigns, Black wins" the winner is the second that is named.
  const bool first_won =
      wins && (is_short || find_word(plain, "+ win won 胜 勝 승") < std::max(black, white));
  GameResult result{kind_of(rest), (black < white) == first_won ? Color::black : Color::white};
  if (result.kind == Kind::unknown) add_margin(rest, result);
  return result;
}

}  // namespace hoshi::detail::io
