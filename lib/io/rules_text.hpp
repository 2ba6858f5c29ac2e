// Rule sets as records and servers name them.
#pragma once

#include <optional>
#include <string_view>

#include "hoshi/rules.hpp"

namespace hoshi::detail::io {

/// Reads a name such as "JPN" or "stone-scoring", an option string such as
/// "koSIMPLEscoreAREAtaxNONEsui0", or KataGo's JSON. Empty if it is none of these.
std::optional<Rules> parse_rules_text(std::string_view text);

/// What RU calls the rule set.
std::string_view sgf_name(RuleSet set);

/// "none", "n", "n-1" or "n-from-1".
std::string_view sgf_name(Compensation compensation);
Result<Compensation> parse_compensation(std::string_view text);

}  // namespace hoshi::detail::io
