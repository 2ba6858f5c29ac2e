// The rules, komi and result of a game, in the many ways that records spell them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hoshi/record.hpp"

namespace hoshi::detail::io {

/// The texts of a record's properties; empty where it has none.
struct SgfGameInfo {
  std::string rules;
  std::string ko;
  std::string suicide;
  std::string compensation;
  std::string komi;
  std::string result;
  bool from_fox = false;
  bool from_hoshi = false;
};

/// Sets the record's rules, komi and result, with a warning for each that is in doubt.
void read_game_info(const SgfGameInfo& info, Record& record);

/// What RU calls the rule set.
std::string_view sgf_name(RuleSet set);
/// What HOSHIHC calls the compensation.
std::string_view sgf_name(Compensation compensation);

}  // namespace hoshi::detail::io
