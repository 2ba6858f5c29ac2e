#include "io/game_result.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/text.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/point.hpp"
#include "io/charset.hpp"

namespace hoshi::detail::io {
namespace {

using Kind = ResultKind;

/// The place of the first of the space-separated words that passes a test. Every record's result is
/// read, so this allocates nothing.
template <class Test>
std::optional<int> first_word(std::string_view words, Test test) {
  for (int place = 0; !words.empty(); ++place) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (test(word)) return place;
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  return std::nullopt;
}

/// Where the earliest of the words stands; std::string_view::npos if none does.
std::size_t find_word(std::string_view text, std::string_view words) {
  std::size_t first = std::string_view::npos;
  first_word(words, [&](std::string_view word) {
    first = std::min(first, text.find(word));
    return first == 0;
  });
  return first;
}

bool mentions(std::string_view text, std::string_view words) {
  return find_word(text, words) != std::string_view::npos;
}

/// Removes the first of the words that `text` begins with after any blanks, and gives its place.
std::optional<int> take_word(std::string_view& text, std::string_view words) {
  const std::string_view rest = text.substr(std::min(text.find_first_not_of(' '), text.size()));
  return first_word(words, [&](std::string_view word) {
    if (rest.starts_with(word)) text = rest.substr(word.size());
    return rest.starts_with(word);
  });
}

/// The text in lower case, with ASCII digits and points, and no blanks around a "+".
std::string plain_result(std::string_view text) {
  constexpr std::string_view numerals = "一 二 三 四 五 六 七 八 九 两";
  const auto digit = [](std::optional<int> place) { return place == 9 ? 2 : *place + 1; };
  const std::string lower = ascii_lower(narrowed(text));
  std::string plain;
  for (std::string_view rest = trim(lower); !rest.empty();) {
    if (take_word(rest, "+")) {
      plain += '+';
      rest = trim(rest);
    } else if (is_ascii(rest.substr(0, 1))) {
      plain += rest[0] == ',' ? '.' : rest[0];
      rest.remove_prefix(1);
    } else if (const auto first = take_word(rest, numerals); take_word(rest, "十")) {
      const auto second = take_word(rest, numerals);
      plain += std::to_string(10 * (first ? digit(first) : 1) + (second ? digit(second) : 0));
    } else if (first) {
      plain += std::to_string(digit(first));
    } else {
      plain += rest[0];
      rest.remove_prefix(1);
    }
  }
  return plain;
}

std::optional<double> take_decimal(std::string_view& text) {
  std::string_view number = text.substr(0, text.find_first_not_of(".0123456789"));
  while (number.ends_with('.')) number.remove_suffix(1);
  text.remove_prefix(number.size());
  return parse_number<double>(number);
}

/// Reads "3/4", "4分之3", "¾" or a half in words.
std::optional<double> take_fraction(std::string_view& text) {
  if (const auto sign = take_word(text, "¼ ½ ¾")) return (*sign + 1) / 4.0;
  if (take_word(text, "半 반 half")) return 0.5;
  std::string_view rest = trim(text);
  const std::optional<double> first = take_decimal(rest);
  const std::optional<int> form = take_word(rest, "/ 分之");
  const std::optional<double> second = take_decimal(rest);
  if (!form || !(first > 0) || !(second > 0)) return std::nullopt;
  text = rest;
  return form == 0 ? *first / *second : *second / *first;
}

/// A number with its unit, if it has one.
struct Amount {
  double number = 0;
  bool has_unit = false;
  bool in_stones = false;
};

/// Reads "3.5", "3目半", "반집", "1又1/4子" or "2 and a half points".
std::optional<Amount> take_amount(std::string_view& text) {
  const auto take_part = [&] {
    std::string_view rest = text;
    while (take_word(rest, "又 と and a")) {
    }
    const std::optional<double> part = take_fraction(rest);
    if (part) text = rest;
    return part.value_or(0);
  };
  std::optional<double> number = take_fraction(text);
  if (!number) {
    number = take_decimal(text);
    if (!number) return std::nullopt;
    *number += take_part();
  }
  const bool in_stones = take_word(text, "子 zi stone").has_value();
  const bool has_unit = in_stones || take_word(text, "目 집 点 點 point pt moku");
  if (has_unit) *number += take_part();
  return Amount{*number, has_unit, in_stones || std::fmod(*number, 0.5) == 0.25};
}

bool ends_with_word(std::string_view text, std::string_view words) {
  text = text.substr(0, text.find_last_not_of(" (:") + 1);
  return first_word(words, [&](std::string_view word) { return text.ends_with(word); }).has_value();
}

/// Whether an amount between these two texts is a margin, rather than a rank, a number of moves or
/// one side's whole count, as in "黑185子胜".
bool is_margin(std::string_view before, const Amount& amount, std::string_view after) {
  if (ends_with_word(before, "- 百 贴 貼 让 讓 コミ 込 덤 komi")) return false;
  if (ends_with_word(before, "+ by")) return amount.has_unit || !take_word(after, "move 手 수");
  constexpr double least_whole_count = 150;
  constexpr double least_count_of_stones = 20;  // On 9×9 the winner has over 40.
  if (amount.number >= least_whole_count) return false;
  if (ends_with_word(before, "胜 勝 负 負 输 輸 赢 贏 승 勝ち wins won"))
    return amount.has_unit || after.empty() || take_word(after, ". ) !");
  return amount.has_unit && !(amount.in_stones && amount.number >= least_count_of_stones);
}

std::optional<Amount> find_margin(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    std::string_view after = text.substr(at);
    const std::optional<Amount> amount = take_amount(after);
    if (amount && is_margin(text.substr(0, at), *amount, after)) return amount;
    at = amount ? after.data() - text.data() : at + 1;
  }
  return std::nullopt;
}

/// Reads a result from text that begins with the winner's colour.
Kind kind_of(std::string_view text) {
  if (mentions(text, "+r resign 中盘 中盤 中押 不计点 不計點 认输 認輸 投了 불계"))
    return Kind::resignation;
  if (mentions(text, "+t time 时 時 시간")) return Kind::time;
  return mentions(text, "+f forfeit disconnect 反則 犯规 弃权 不戦 반칙 기권") ? Kind::forfeit
                                                                               : Kind::unknown;
}

void add_margin(std::string_view text, GameResult& result) {
  constexpr double largest = 2 * max_side * max_side + Komi::limit;
  const std::optional<Amount> margin = find_margin(text);
  // Fox writes W+0.02 for a game that was not counted.
  if (!margin || margin->number > largest || (margin->number > 0 && margin->number < 0.1)) return;
  result.kind = Kind::counted;
  result.in_stones = margin->in_stones;
  result.score =
      margin->number * (result.in_stones ? 2 : 1) * (result.winner == Color::black ? 1 : -1);
}

}  // namespace

GameResult parse_game_result(std::string_view text) {
  const std::string plain = plain_result(text);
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

bool is_garbled_result(std::string_view text) {
  if (is_ascii(text)) return false;
  const GameResult result = parse_game_result(text);
  if (result.is_uncounted()) return false;
  if (text.find(replacement_character) != std::string_view::npos) return true;
  // A Western charset makes a run of accented letters of an Eastern text.
  const auto is_latin_1 = [&](std::size_t at) { return text[at] == '\xc2' || text[at] == '\xc3'; };
  for (std::size_t at = 0; at + 2 < text.size(); ++at) {
    if (is_latin_1(at) && is_latin_1(at + 2)) return true;
  }
  // Another Eastern charset makes rare characters, none of which a result would use.
  const bool has_ideographs =
      std::ranges::any_of(text, [](unsigned char c) { return c >= 0xe4 && c <= 0xed; });
  return has_ideographs && !result.winner && !result.score &&
         !mentions(
             text,
             "胜 勝 负 負 無 无 不 未 中 打 掛 封 劫 局 棋 碁 手 和 略 生 무 미 승 중 불 패 수");
}

}  // namespace hoshi::detail::io
