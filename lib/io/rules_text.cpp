#include "io/rules_text.hpp"

#include <fmt/format.h>

#include <array>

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
  if (plain == "stonescoring") return Rules{.compensation = Compensation::none, .tax = Tax::all};
  const std::string whole = plain + '.';
  for (std::size_t set = 0; set < spellings.size(); ++set) {
    for (const std::string_view start : split(spellings[set].read, ' ')) {
      if (!whole.starts_with(start)) continue;
      Rules rules = Rules::of(static_cast<RuleSet>(set));
      if (start == "bga" || start == "british") rules.ko = KoRule::natural_situational;
      rules.button = plain.ends_with("button");
      return rules;
    }
  }
  return std::nullopt;
}

/// Without punctuation, KataGo's JSON is its option string with longer words.
std::optional<Rules> katago_rules(const std::string& plain) {
  const auto has = [&](std::string_view brief, std::string_view json = "?") {
    return plain.find(brief) != std::string::npos || plain.find(json) != std::string::npos;
  };
  const bool territory = has("scoreterritory", "scoringterritory");
  if (!territory && !has("scorearea", "scoringarea")) return std::nullopt;

  Rules rules = Rules::of(territory ? RuleSet::japanese : RuleSet::chinese);
  rules.ko = has("kopositional")    ? KoRule::positional
             : has("kosituational") ? KoRule::situational
                                    : KoRule::simple;
  rules.suicide = has("sui1", "suicidetrue") ? SuicideRule::multi_stone : SuicideRule::forbidden;
  rules.compensation = has("whbn1", "bonusn1") ? Compensation::n_minus_one
                       : has("whbn", "bonusn") ? Compensation::n
                                               : Compensation::none;
  rules.tax = has("taxall")                  ? Tax::all
              : has("taxseki") && !territory ? Tax::seki
              : has("taxnone") && territory  ? Tax::none
                                             : Tax::by_counting;
  rules.button = has("button1", "buttontrue");
  return rules;
}

}  // namespace

std::optional<Rules> parse_rules_text(std::string_view text) {
  if (text.starts_with('{') && !trim(text).ends_with('}')) return std::nullopt;
  const std::string plain = normalized(text);
  const std::optional<Rules> options = katago_rules(plain);
  return options || text.starts_with('{') ? options : named_rules(plain);
}

std::string katago_json(const Rules& rules) {
  constexpr std::array<std::string_view, 4> kos{"SIMPLE", "POSITIONAL", "SITUATIONAL",
                                                "SITUATIONAL"};
  constexpr std::array<std::string_view, 3> bonuses{"0", "N", "N-1"};
  const bool area = rules.counting == Counting::area;
  const std::array<std::string_view, 4> taxes{area                                    ? "NONE"
                                              : rules.counting == Counting::territory ? "SEKI"
                                                                                      : "ALL",
                                              "NONE", "SEKI", "ALL"};
  return fmt::format(
      R"({{"hasButton":{},"ko":"{}","scoring":"{}","suicide":{},"tax":"{}","whiteHandicapBonus":"{}"}})",
      rules.button, kos.at(static_cast<int>(rules.ko)), area ? "AREA" : "TERRITORY",
      rules.suicide != SuicideRule::forbidden, taxes.at(static_cast<int>(rules.tax)),
      bonuses.at(static_cast<int>(rules.compensation)));
}

std::string_view sgf_name(RuleSet set) { return spellings.at(static_cast<int>(set)).written; }

std::string_view sgf_name(Compensation compensation) {
  return compensation_names.at(static_cast<int>(compensation));
}

Result<Compensation> parse_compensation(std::string_view text) {
  return parse_name<Compensation>("compensation", compensation_names, text);
}

}  // namespace hoshi::detail::io
