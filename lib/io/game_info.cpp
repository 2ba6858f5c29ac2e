#include "io/game_info.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/symmetry.hpp"
#include "io/charset.hpp"
#include "io/game_result.hpp"
#include "io/rules_text.hpp"

namespace hoshi::detail::io {
namespace {

/// What a source means by what it writes, or leaves out.
struct Habits {
  std::string_view server;       ///< The server's name. A server counts the board as it stands.
  bool is_literal = false;       ///< Nothing is inferred.
  std::optional<RuleSet> rules;  ///< The rules of a record that names none.
  bool komi_in_hundredths = false;
  bool chinese_in_stones = false;      ///< Under Chinese rules, komi and result are in stones.
  double even_komi_for_zero = 0;       ///< What a komi of 0 means in an even game by territory.
  bool sides_north_south = false;      ///< Where the side stones of an implied 6 or 7 stand.
  bool omits_handicap_stones = false;  ///< The format does so, which needs no warning.
  bool compensates_one_stone = false;  ///< White has a point in the no-komi game too.
  bool zero_is_uncounted = false;      ///< A win by 0 is one without a count.
};

constexpr Habits habits_of(Source source) {
  switch (source) {
    case Source::unknown: break;
    case Source::hoshi: return {.is_literal = true};
    case Source::fox:
      // Half of 140 sampled games have KM[0]HA[0], and most of their results need a komi of 6.5.
      return {.server = "Fox",
              .komi_in_hundredths = true,
              .chinese_in_stones = true,
              .even_komi_for_zero = 6.5,
              .sides_north_south = true,
              .zero_is_uncounted = true};
    case Source::igs: return {.server = "IGS", .rules = RuleSet::japanese};
    case Source::kgs: return {.server = "KGS"};
    // The source of goban, the rules engine of OGS, shows its point for HA[1].
    case Source::ogs: return {.server = "OGS", .compensates_one_stone = true};
    case Source::tygem:
      // Under Korean rules, 65 of 70 sampled results agree with the count.
      return {.server = "Tygem", .rules = RuleSet::korean, .omits_handicap_stones = true};
    case Source::wbaduk:
      return {.server = "WBaduk", .rules = RuleSet::korean, .omits_handicap_stones = true};
  }
  return {};
}

/// Reads "6.5", and "6,5", "6.5目" and "6目半" too.
std::optional<double> komi_number(std::string text) {
  std::replace(text.begin(), text.end(), ',', '.');
  if (text.starts_with("−")) text.replace(0, std::string_view("−").size(), "-");
  const std::size_t end = std::min(text.find_first_not_of("+-.0123456789"), text.size());
  const std::optional<double> number = parse_number<double>(text.substr(0, end));
  const std::string unit = ascii_lower(trim(std::string_view(text).substr(end)));
  if (!number) return std::nullopt;
  if (unit == "目半" || unit == "집반" || unit == "½") return *number + std::copysign(0.5, *number);
  if (unit == "子") return 2 * *number;
  constexpr std::array<std::string_view, 7> points{"", "目", "집", "点", "點", "points", "pts"};
  return std::find(points.begin(), points.end(), unit) != points.end() ? number : std::nullopt;
}

/// The first number of four digits in a date.
std::optional<int> year_of(std::string_view date) {
  for (std::size_t at = 0; at + 4 <= date.size(); ++at) {
    if (const auto year = parse_number<int>(date.substr(at, 4)); year >= 1000) return year;
  }
  return std::nullopt;
}

/// The usual komi of Japanese professional games. The old Meijin was the one title with a whole
/// komi, so in its years a whole margin stands in for the name of the event.
double japanese_komi_in(int year, std::string_view event, bool has_whole_margin) {
  const bool is_meijin =
      event.empty() ? has_whole_margin : ascii_lower(event).find("meijin") != std::string::npos;
  if (year >= 1961 && year < 1976 && is_meijin) return 5;
  return year < 1939 ? 0 : year < 1975 ? 4.5 : year < 2003 ? 5.5 : 6.5;
}

class GameInfoReader {
 public:
  GameInfoReader(const GameInfo& info, Record& record)
      : info_(info), habits_(habits_of(info.source)), record_(record) {}

  void read() && {
    if (record_.server.empty()) record_.server = habits_.server;
    read_rules();
    read_result();
    read_komi();
    if (info_.rules.empty() && !record_.rules && !habits_.is_literal) infer_rules();
    if (!habits_.is_literal) check_komi_against_margin();
    if (record_.handicap >= 2 && record_.setup == Stones()) find_handicap_stones();
  }

 private:
  template <class... Values>
  void warn(fmt::format_string<Values...> format, Values&&... values) {
    record_.warnings.push_back(fmt::format(format, std::forward<Values>(values)...));
  }

  bool is_chinese() const { return record_.rules && record_.rules->set == RuleSet::chinese; }

  bool is_even() const { return record_.handicap == 0 && record_.setup == Stones(); }

  void read_rules() {
    if (!info_.rules.empty()) {
      record_.rules = parse_rules_text(info_.rules);
      if (!record_.rules)
        warn("the unknown rules {} are ignored; `rules` overrules that", quote(info_.rules));
    }
    if (habits_.compensates_one_stone && record_.handicap == 1 && record_.rules &&
        record_.rules->compensation == Compensation::n) {
      record_.rules->compensation = Compensation::n_from_one;
    }
    const auto change = [&](auto Rules::*option, const std::string& text, auto parse) {
      if (text.empty()) return;
      const auto value = parse(text);
      if (!value) return record_.warnings.push_back(value.error().message);
      if (!record_.rules) record_.rules.emplace();
      *record_.rules.*option = *value;
    };
    change(&Rules::ko, info_.ko, parse_ko_rule);
    change(&Rules::suicide, info_.suicide, parse_suicide_rule);
    change(&Rules::compensation, info_.compensation, parse_compensation);
    change(&Rules::tax, info_.tax, parse_tax);
    change(&Rules::button, info_.button,
           [](std::string_view text) { return Result<bool>(text != "0"); });
  }

  /// What the number in KM must be divided by. Fox's files keep their hundredths when another
  /// program saves them under its own name, and converters copy Tygem's tenths. KataGo does train
  /// with a komi of any size.
  int komi_scale(double number) const {
    if (habits_.is_literal || (record_.rules && record_.rules->katago)) return 1;
    const double size = std::abs(number);
    const bool is_out_of_play = std::fmod(size, 100) != 0 || size > BoardSize().points();
    if (std::fmod(size, 25) == 0 &&
        (habits_.komi_in_hundredths || (size >= 225 && size <= 850 && is_out_of_play))) {
      return 100;
    }
    return is_even() && number >= 45 && number <= 75 && std::fmod(number, 10) == 5 ? 10 : 1;
  }

  void read_komi() {
    if (info_.komi.empty()) return;
    const std::optional<double> number = komi_number(narrowed(info_.komi));
    const int scale = komi_scale(number.value_or(0));
    const double points = number.value_or(0) / scale;
    komi_in_stones_ = (std::abs(std::fmod(points, 0.5)) == 0.25 && std::abs(points) < 4) ||
                      (scale == 100 && is_chinese() && std::abs(points) < 5);
    const Result<Komi> komi = Komi::of(komi_in_stones_ ? 2 * points : points);
    if (!number || !komi) {
      return warn(
          "the komi {0} is ignored: it is not a multiple of 0.5 from -{1} to {1}; "
          "`komi` overrules that",
          quote(info_.komi), Komi::limit);
    }
    record_.komi = *komi;
    if (*number == 0 && is_even() && record_.rules &&
        record_.rules->counting == Counting::territory) {
      const Komi meant = *Komi::of(habits_.even_komi_for_zero);
      if (!komi_instead_of(meant)) record_.komi = meant;
    }
    if (record_.komi->points() != *number && (*number == 0 || !habits_.komi_in_hundredths)) {
      warn("the komi {} is read as {} points; `komi` overrules that", quote(info_.komi),
           record_.komi->points());
    }
  }

  void read_result() {
    record_.result = info_.result;
    if (!habits_.chinese_in_stones || !is_chinese()) return;
    const GameResult result = parse_game_result(info_.result);
    if (result.score.value_or(0) != 0)
      record_.result = result_text(*result.score * (result.in_stones ? 1 : 2));
  }

  /// Professional records name no rules. Most are Japanese or Korean, and the others show it by
  /// their komi. A bare position, with no date or event, says too little.
  void infer_rules() {
    const std::optional<int> year = year_of(info_.date);
    const double komi = record_.komi.value_or(Komi()).points();
    const bool has_japanese_komi = komi >= 4.5 && komi <= 6.5 && !record_.moves.empty();
    const bool is_documented = year || !info_.event.empty();
    if (!habits_.rules) {
      if (komi_in_stones_ || komi > 6.5 || parse_game_result(info_.result).in_stones) return;
      if (!has_japanese_komi && !is_documented) return;
    }
    record_.rules = Rules::of(habits_.rules.value_or(RuleSet::japanese));
    warn("the record names no rules, and is read as {}; `rules` overrules that",
         name(record_.rules->set));
    if (record_.komi || !year || habits_.rules) return;
    const Komi usual =
        *Komi::of(is_even() ? japanese_komi_in(*year, info_.event, margin_fraction() == 0) : 0);
    if (const std::optional<Komi> other = komi_instead_of(usual)) return assume_komi(*other);
    record_.komi = usual;
    warn("the record names no komi, and {} was usual in {}; `komi` overrules that",
         record_.komi->points(), *year);
  }

  /// What the margin has beyond whole points, where that tells of the komi. On a server a draw may
  /// be agreed without a count.
  std::optional<double> margin_fraction() const {
    const GameResult result = parse_game_result(record_.result);
    if (!result.score || (record_.rules && record_.rules->button)) return std::nullopt;
    if (result.score == 0 && (result.winner || !record_.server.empty())) return std::nullopt;
    return std::abs(std::fmod(*result.score, 1));
  }

  /// The margin has half a point if, and only if, the komi has. Returns the likeliest komi where
  /// that rules out a guess.
  std::optional<Komi> komi_instead_of(Komi guess) const {
    const bool guess_is_whole = guess.half_points() % 2 == 0;
    if (margin_fraction() != (guess_is_whole ? 0.5 : 0)) return std::nullopt;
    if (!guess_is_whole) return Komi();
    constexpr double first_komi = 4.5;
    return *Komi::of(guess == Komi() && is_even() ? first_komi
                                                  : std::min(guess.points(), 7.0) + 0.5);
  }

  void assume_komi(Komi komi) {
    record_.komi = komi;
    warn("the record names no komi, and {} fits its margin; `komi` overrules that", komi.points());
  }

  void check_komi_against_margin() {
    const Rules rules = record_.rules.value_or(Rules());
    const Komi komi = record_.komi.value_or(default_komi(rules.set, record_.handicap));
    if (info_.komi.empty() && !record_.komi) {
      if (const std::optional<Komi> other = komi_instead_of(komi)) assume_komi(*other);
    }
    if (record_.result.find('0') == std::string::npos) return;  // Most results need no reading.
    const GameResult result = parse_game_result(record_.result);
    const bool can_be_tied =
        (komi.half_points() % 2 == 0) != rules.button && !habits_.zero_is_uncounted;
    if (result.winner && result.score == 0 && !can_be_tied)
      record_.result = result.winner == Color::black ? "B+" : "W+";
  }

  /// With no stones set up, Black plays them as moves, or they are implied.
  void find_handicap_stones() {
    const int handicap = record_.handicap;
    int played = 0;
    for (const Move& move : record_.moves) {
      if (move.point && move.color == Color::white) break;
      played += move.point ? 1 : 0;
    }
    const bool still_to_place = record_.moves.empty() && record_.to_move == Color::black;
    if (played >= handicap || still_to_place) return;
    const Result<PointSet> stones = handicap_stones(record_.size, handicap);
    const bool implied = played == 0 && stones;
    const bool transposed = habits_.sides_north_south && (handicap == 6 || handicap == 7);
    if (implied) record_.setup.black = Symmetry(transposed ? 4 : 0)(*stones, record_.size);
    if (implied && habits_.omits_handicap_stones) return;
    warn("the record does not place its {} handicap stones{}", handicap,
         implied ? ": they are put on the star points" : "");
  }

  const GameInfo& info_;
  Habits habits_;
  Record& record_;
  bool komi_in_stones_ = false;
};

}  // namespace

void read_game_info(const GameInfo& info, Record& record) { GameInfoReader(info, record).read(); }

}  // namespace hoshi::detail::io
