// The rules, komi, handicap and result of a record, as its source means them.
// docs/reference/records.md lists each source's habits.
#pragma once

#include <cstdint>
#include <string>

#include "hoshi/record.hpp"

namespace hoshi::detail::io {

enum class Source : std::uint8_t { unknown, hoshi, fox, igs, kgs, ogs, tygem, wbaduk };

/// The texts of a record's header; empty where it has none.
struct GameInfo {
  Source source = Source::unknown;
  std::string rules;
  std::string ko;
  std::string suicide;
  std::string compensation;
  std::string tax;
  std::string button;
  std::string komi;
  std::string result;
  std::string date;
  std::string event;
};

/// Sets the rules, komi, result and implied handicap stones of a record that has its moves, with a
/// warning for each assumption.
void read_game_info(const GameInfo& info, Record& record);

}  // namespace hoshi::detail::io
