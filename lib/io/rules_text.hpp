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

}  // namespace hoshi::detail::io
