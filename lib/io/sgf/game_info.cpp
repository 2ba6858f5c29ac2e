#include "io/sgf/game_info.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::io {
namespace {

/// Indexed by RuleSet. Each lists what its names begin with, in lower case and without punctuation;
/// a spelling that ends in "." must be the whole name.
struct Spellings {
  std::string_view written;
  std::string_view read;
};
constexpr std::array<Spellings, 8> spellings{{
    {"Chinese", "chin cn. ch. zh. 中国 中國 중국 数子"},
    {"Tromp-Taylor", "tromp tt."},
    {"AGA", "aga americ bga british french ffg"},
    {"NZ", "nz newzealand"},
    {"GOE", "goe ing 应氏 應氏"},
    {"Japanese", "jap jp nihon 日本 일본 日韩 数目"},
    {"Korean", "kor kr. 韩国 韓国 韓國 한국"},
    {"Dunhuang", "dunhuang 敦煌"},
}};

constexpr std::array<std::string_view, 3> compensation_names{"none", "n", "n-1"};

std::string normalized(std::string_view text) {
  std::string plain = ascii_lower(text);
  std::erase_if(plain, [](unsigned char c) {
    const bool is_alphanumeric = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    return c < 0x80 && !is_alphanumeric;
  });
  return plain;
}

std::optional<Rules> named_rules(const std::string& plain) {
  const std::string whole = plain + '.';
  for (std::size_t set = 0; set < spellings.size(); ++set) {
    for (const std::string_view start : split(spellings[set].read, ' ')) {
      if (whole.starts_with(start)) return Rules::of(static_cast<RuleSet>(set));
    }
  }
  return std::nullopt;
}

/// KataGo spells out its options, as in "koSITUATIONALscoreAREAtaxNONEsui0whbN-1".
std::optional<Rules> katago_rules(std::string_view text, Record& record) {
  const std::string plain = normalized(text);
  const auto has = [&](std::string_view part) { return plain.find(part) != std::string::npos; };
  const bool territory = has("scoreterritory");
  if (!plain.starts_with("ko") || !(territory || has("scorearea"))) return std::nullopt;

  Rules rules = Rules::of(territory ? RuleSet::japanese : RuleSet::chinese);
  rules.ko = has("kopositional")    ? KoRule::positional
             : has("kosituational") ? KoRule::situational
                                    : KoRule::simple;
  rules.suicide = has("sui1") ? SuicideRule::multi_stone : SuicideRule::forbidden;
  rules.compensation = has("whbn1")  ? Compensation::n_minus_one
                       : has("whbn") ? Compensation::n
                                     : Compensation::none;
  if (has("button1") || has("taxall") || has(territory ? "taxnone" : "taxseki")) {
    record.warnings.push_back(
        fmt::format("the tax or button of the rules {} is not counted", quote(text)));
  }
  return rules;
}

void read_rules(const SgfGameInfo& info, Record& record) {
  if (!info.rules.empty()) {
    record.rules = katago_rules(info.rules, record);
    if (!record.rules) record.rules = named_rules(normalized(info.rules));
    if (!record.rules) {
      record.warnings.push_back(fmt::format("the unknown rules {} are ignored", quote(info.rules)));
    }
  }
  const auto change = [&](auto Rules::*option, const auto& value) {
    if (!value) return record.warnings.push_back(value.error().message);
    if (!record.rules) record.rules.emplace();
    *record.rules.*option = *value;
  };
  if (!info.ko.empty()) change(&Rules::ko, parse_ko_rule(info.ko));
  if (!info.suicide.empty()) change(&Rules::suicide, parse_suicide_rule(info.suicide));
  if (!info.compensation.empty()) {
    change(&Rules::compensation,
           parse_name<Compensation>("compensation", compensation_names, info.compensation));
  }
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

bool counts_in_stones(const Record& record) {
  return record.rules && record.rules->set == RuleSet::chinese;
}

void read_komi(const SgfGameInfo& info, Record& record) {
  if (info.komi.empty()) return;
  if (const std::optional<double> number = komi_number(info.komi)) {
    // Fox writes hundredths. Its files keep them when another program saves them under its name.
    const bool usual_for_fox = *number == 375 || *number == 650 || *number == 750;
    const bool hundredths =
        info.from_fox ? std::fmod(*number, 25) == 0 : usual_for_fox && !info.from_hoshi;
    double points = hundredths ? *number / 100 : *number;
    const bool has_quarter = std::abs(std::fmod(points, 0.5)) == 0.25 && std::abs(points) < 4;
    if (has_quarter || (hundredths && counts_in_stones(record) && std::abs(points) < 5))
      points *= 2;
    if (const Result<Komi> komi = Komi::of(points)) {
      record.komi = *komi;
      if (points != *number && !info.from_fox) {
        record.warnings.push_back(
            fmt::format("the komi {} is read as {} points", quote(info.komi), points));
      }
      return;
    }
  }
  record.warnings.push_back(
      fmt::format("the komi {0} is ignored: it is not a multiple of 0.5 from -{1} to {1}",
                  quote(info.komi), Komi::limit));
}

void read_result(const SgfGameInfo& info, Record& record) {
  record.result = info.result;
  const bool black_won = info.result.starts_with("B+");
  if (!info.from_fox || !counts_in_stones(record)) return;
  if (!black_won && !info.result.starts_with("W+")) return;
  const std::optional<double> stones = parse_number<double>(info.result.substr(2));
  if (stones && *stones > 0) record.result = result_text((black_won ? 2 : -2) * *stones);
}

}  // namespace

void read_game_info(const SgfGameInfo& info, Record& record) {
  read_rules(info, record);
  read_komi(info, record);
  read_result(info, record);
}

std::string_view sgf_name(RuleSet set) { return spellings.at(static_cast<int>(set)).written; }

std::string_view sgf_name(Compensation compensation) {
  return compensation_names.at(static_cast<int>(compensation));
}

}  // namespace hoshi::detail::io
