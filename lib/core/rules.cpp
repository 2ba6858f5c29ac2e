// The table of rule sets, and the names of their options.
#include "hoshi/rules.hpp"

#include <array>

#include "core/text.hpp"

namespace hoshi {
namespace {

template <std::size_t count>
using Names = std::array<std::string_view, count>;

constexpr Names<4> ko_names{"simple", "positional", "situational", "natural-situational"};
constexpr Names<3> suicide_names{"forbidden", "multi-stone", "any"};
constexpr Names<8> set_names{"chinese", "tromp-taylor", "aga",    "new-zealand",
                             "ing",     "japanese",     "korean", "dunhuang"};
constexpr Names<4> tax_names{"by-counting", "none", "seki", "all"};
constexpr Names<4> compensation_names{"none", "n", "n-1", "n-from-1"};
constexpr Names<6> verdict_names{"legal", "off-board", "occupied", "suicide", "ko", "superko"};

struct Definition {
  Rules rules;
  double even_komi;
  double handicap_komi;
};

constexpr Definition definition(RuleSet set) {
  using enum KoRule;
  using enum SuicideRule;
  using enum Counting;
  using enum Compensation;
  switch (set) {
    case RuleSet::chinese: break;
    case RuleSet::tromp_taylor: return {{set, positional, any, area, none}, 7.5, 0};
    case RuleSet::aga: return {{set, situational, forbidden, area, n_minus_one}, 7.5, 0.5};
    case RuleSet::new_zealand: return {{set, situational, any, area, none}, 7, 0};
    case RuleSet::ing: return {{set, situational, multi_stone, area, n, Tie::black}, 8, 0};
    case RuleSet::japanese:
    case RuleSet::korean:
      return {{set, simple, forbidden, territory, none, Tie::draw, true}, 6.5, 0.5};
    case RuleSet::dunhuang: return {{set, simple, forbidden, prisoners, none}, 0, 0};
  }
  return {Rules{}, 7.5, 0};
}

}  // namespace

Rules Rules::of(RuleSet set) { return definition(set).rules; }

Komi default_komi(RuleSet set, int handicap) {
  return *Komi::of(handicap > 0 ? definition(set).handicap_komi : definition(set).even_komi);
}

std::string_view name(KoRule rule) { return ko_names.at(static_cast<int>(rule)); }
std::string_view name(SuicideRule rule) { return suicide_names.at(static_cast<int>(rule)); }
std::string_view name(RuleSet set) { return set_names.at(static_cast<int>(set)); }
std::string_view name(Verdict verdict) { return verdict_names.at(static_cast<int>(verdict)); }
std::string_view name(Tax tax) { return tax_names.at(static_cast<int>(tax)); }
std::string_view name(Compensation compensation) {
  return compensation_names.at(static_cast<int>(compensation));
}

Result<KoRule> parse_ko_rule(std::string_view text) {
  return detail::parse_name<KoRule>("ko rule", ko_names, text);
}

Result<SuicideRule> parse_suicide_rule(std::string_view text) {
  return detail::parse_name<SuicideRule>("suicide rule", suicide_names, text);
}

Result<Tax> parse_tax(std::string_view text) {
  return detail::parse_name<Tax>("tax", tax_names, text);
}

Result<Compensation> parse_compensation(std::string_view text) {
  return detail::parse_name<Compensation>("compensation", compensation_names, text);
}

Result<RuleSet> parse_rule_set(std::string_view text) {
  return detail::parse_name<RuleSet>("rule set", set_names, text);
}

}  // namespace hoshi
