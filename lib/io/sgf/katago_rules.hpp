// KataGo's rules, by its names, its option strings and its JSON.
#pragma once

#include <string>
#include <string_view>

#include "hoshi/rules.hpp"

namespace hoshi::detail::io {

/// Whether the text is meant as JSON, or as an option string such as "koSIMPLEscoreAREAsui0".
bool lists_katago_options(std::string_view text);

/// Reads a name as KataGo means it, an option string or JSON. An option that is left out is as
/// under the Tromp-Taylor rules. A record may list a komi too, which is passed over.
Result<Rules> parse_katago_rules(std::string_view text, bool is_in_record = false);

/// These two write natural situational superko, which KataGo lacks, as situational.
std::string katago_json(const Rules& rules);
std::string katago_option_string(const Rules& rules);

}  // namespace hoshi::detail::io
