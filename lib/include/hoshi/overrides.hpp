// The user's rules and komi, which overrule a record's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hoshi/record.hpp"

namespace hoshi {

/// The rules and komi in effect for a record: the user's, else its own, else the defaults.
struct RecordOverrides {
  std::optional<RuleSet> set;
  std::optional<KoRule> ko;
  std::optional<SuicideRule> suicide;
  std::optional<Komi> komi;

  Rules rules_for(const Record& record) const { return rules_over(record.rules); }

  Rules rules_over(const std::optional<Rules>& recorded) const {
    Rules rules = set ? Rules::of(*set) : recorded.value_or(Rules());
    rules.ko = ko.value_or(rules.ko);
    rules.suicide = suicide.value_or(rules.suicide);
    return rules;
  }

  Komi komi_for(const Record& record) const {
    return komi.value_or(
        record.komi.value_or(default_komi(rules_for(record).set, record.handicap)));
  }

  /// The record's warnings, without those on what is overruled here. Where the game `is_counted`,
  /// rules or a komi that are left to the defaults are warned of too.
  std::vector<std::string> warnings_for(const Record& record, bool is_counted) const;
};

}  // namespace hoshi
