#include "io/sgf/katago_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "core/text.hpp"

namespace hoshi::detail::io {
namespace {

enum class Option : std::uint8_t {
  ko,
  scoring,
  score,
  tax,
  suicide,
  button,
  bonus,
  friendly,
  komi
};

/// The keys of each Option, in lower case.
constexpr std::array<std::string_view, 9> json_keys{"ko",
                                                    "scoring",
                                                    "score",
                                                    "tax",
                                                    "suicide",
                                                    "hasbutton",
                                                    "whitehandicapbonus",
                                                    "friendlypassok",
                                                    "komi"};
constexpr std::array<std::string_view, 9> brief_keys{"ko",     "scoring", "score", "tax", "sui",
                                                     "button", "whb",     "fpok",  "komi"};

/// Each list of names, without punctuation, and the options that they stand for.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> named_options{{
    {"tromptaylor", "koPOSITIONALscoreAREAsui1"},
    {"chinese", "koSIMPLEscoreAREAsui0whbNfpok1"},
    {"chineseogs chinesekgs", "koPOSITIONALscoreAREAsui0whbNfpok1"},
    {"japanese korean", "koSIMPLEscoreTERRITORYsui0"},
    {"stonescoring ancientarea", "koSIMPLEscoreAREAtaxALLsui0fpok1"},
    {"ancientterritory", "koSIMPLEscoreTERRITORYtaxALLsui0"},
    {"aga bga french", "koSITUATIONALscoreAREAsui0whbN-1fpok1"},
    {"agabutton", "koSITUATIONALscoreAREAsui0button1whbN-1fpok1"},
    {"nz newzealand", "koSITUATIONALscoreAREAsui1fpok1"},
    {"ing goe", "koPOSITIONALscoreAREAsui1fpok1"},
}};

using Options = std::vector<std::pair<Option, std::string_view>>;

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// The object is flat, and none of its strings holds a comma or a colon.
Options split_json(std::string_view text) {
  if (!text.ends_with('}')) throw BadResult({"the JSON is cut short: a '}' is missing"});
  text = trim(text.substr(1, text.size() - 2));
  Options options;
  if (text.empty()) return options;
  for (const std::string_view member : split(text, ',')) {
    const std::vector<std::string_view> parts = split(member, ':');
    if (parts.size() != 2)
      throw BadResult({fmt::format("{} is no option such as \"ko\":\"SIMPLE\"", quote(member))});
    options.emplace_back(*parse_name<Option>("option", json_keys, unquoted(parts[0])),
                         unquoted(parts[1]));
  }
  return options;
}

/// A value runs up to the next key. No value holds a key, and of two keys the longer counts.
Options split_option_string(std::string_view text) {
  const auto key_at = [&](std::size_t at) {
    return std::find_if(brief_keys.rbegin(), brief_keys.rend(),
                        [&](std::string_view key) { return text.substr(at).starts_with(key); });
  };
  Options options;
  do {
    const auto key = key_at(0);
    if (key == brief_keys.rend()) throw BadResult({fmt::format("unknown option {}", quote(text))});
    std::size_t end = key->size();
    while (end < text.size() && key_at(end) == brief_keys.rend()) ++end;
    options.emplace_back(static_cast<Option>(brief_keys.rend() - key - 1),
                         text.substr(key->size(), end - key->size()));
    text.remove_prefix(end);
  } while (!text.empty());
  return options;
}

int choose(std::string_view what, std::string_view choices, std::string_view value) {
  return *parse_name<int>(what, split(choices, ' '), value);
}

bool read_switch(std::string_view value) {
  return choose("switch", "false true 0 1", value) % 2 == 1;
}

Rules rules_of(const Options& options, bool is_in_record) {
  Rules rules{
      .suicide = SuicideRule::multi_stone, .compensation = Compensation::none, .katago = true};
  for (const auto& [option, value] : options) {
    switch (option) {
      case Option::ko:
        // Spight's rule forbids more than simple ko does, and less than any superko.
        rules.ko =
            is_in_record && value == "spight"
                ? KoRule::simple
                : static_cast<KoRule>(choose("ko rule", "simple positional situational", value));
        break;
      case Option::scoring:
      case Option::score:
        rules.counting = static_cast<Counting>(choose("scoring", "area territory", value));
        break;
      case Option::tax:
        rules.tax = static_cast<Tax>(1 + choose("tax", "none seki all", value));
        break;
      case Option::suicide:
        rules.suicide = read_switch(value) ? SuicideRule::multi_stone : SuicideRule::forbidden;
        break;
      case Option::button: rules.button = read_switch(value); break;
      case Option::bonus:
        rules.compensation = static_cast<Compensation>(choose("handicap bonus", "0 n n-1", value));
        break;
      case Option::friendly: rules.friendly_pass = read_switch(value); break;
      case Option::komi:
        if (!is_in_record) throw BadResult({"the komi is no rule: set it on its own"});
    }
  }
  const bool by_territory = rules.counting == Counting::territory;
  if (rules.tax == (by_territory ? Tax::seki : Tax::none)) rules.tax = Tax::by_counting;
  rules.set = by_territory ? RuleSet::japanese : RuleSet::chinese;
  rules.cycles_are_void = by_territory;
  return rules;
}

/// The values that both spellings share.
struct OptionValues {
  explicit OptionValues(const Rules& rules)
      : ko(std::array{"SIMPLE", "POSITIONAL", "SITUATIONAL", "SITUATIONAL"}.at(
            static_cast<int>(rules.ko))),
        scoring(rules.counting == Counting::area ? "AREA" : "TERRITORY"),
        tax(std::array{"NONE", "SEKI", "ALL"}.at(rules.tax == Tax::by_counting
                                                     ? static_cast<int>(rules.counting)
                                                     : static_cast<int>(rules.tax) - 1)),
        bonus(std::array{"0", "N", "N-1", "N"}.at(static_cast<int>(rules.compensation))),
        suicide(rules.suicide != SuicideRule::forbidden),
        friendly_pass(rules.katago ? rules.friendly_pass
                                   : rules.counting == Counting::area &&
                                         rules.set != RuleSet::tromp_taylor) {}

  std::string_view ko;
  std::string_view scoring;
  std::string_view tax;
  std::string_view bonus;
  bool suicide;
  bool friendly_pass;
};

}  // namespace

bool lists_katago_options(std::string_view text) {
  const std::string lower = ascii_lower(trim(text));
  return lower.starts_with('{') || lower.find("scorearea") != std::string::npos ||
         lower.find("scoreterritory") != std::string::npos;
}

Result<Rules> parse_katago_rules(std::string_view text, bool is_in_record) {
  std::string lower = ascii_lower(trim(text));
  std::string name = lower;
  std::erase_if(name, [](char c) { return c == ' ' || c == '-' || c == '_'; });
  for (const auto& [names, options] : named_options) {
    if (std::ranges::count(split(names, ' '), name) > 0) lower = ascii_lower(options);
  }
  try {
    return rules_of(lower.starts_with('{') ? split_json(lower) : split_option_string(lower),
                    is_in_record);
  } catch (const BadResult& failure) {
    return Error{failure.what()};
  }
}

std::string katago_json(const Rules& rules) {
  const OptionValues values(rules);
  return fmt::format(R"({{"friendlyPassOk":{},"hasButton":{},"ko":"{}","scoring":"{}",)"
                     R"("suicide":{},"tax":"{}","whiteHandicapBonus":"{}"}})",
                     values.friendly_pass, rules.button, values.ko, values.scoring, values.suicide,
                     values.tax, values.bonus);
}

std::string katago_option_string(const Rules& rules) {
  const OptionValues values(rules);
  return fmt::format("ko{}score{}tax{}sui{:d}{}{}{}", values.ko, values.scoring, values.tax,
                     values.suicide, rules.button ? "button1" : "",
                     values.bonus == "0" ? "" : fmt::format("whb{}", values.bonus),
                     values.friendly_pass ? "fpok1" : "");
}

}  // namespace hoshi::detail::io
