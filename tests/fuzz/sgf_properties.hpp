// What must hold for any bytes at all. The fuzzer and the mutation test share it.
#pragma once

#include <string>
#include <string_view>

#include "board/replay.hpp"
#include "hoshi/check.hpp"
#include "hoshi/sgf.hpp"
#include "io/charset.hpp"

namespace hoshi {

/// The property that reading `bytes` breaks; empty if there is none.
inline std::string broken_sgf_property(std::string_view bytes) {
  Result<std::vector<Record>> records = parse_sgf(bytes);
  if (!records) {
    const std::string& message = records.error().message;
    const bool is_one_line = !message.empty() && message.find('\n') == std::string::npos;
    return is_one_line && detail::io::is_utf8(message) ? "" : "a bad error message";
  }
  if (records->empty()) return "neither a game nor an error";

  for (Record& record : *records) {
    const Rules rules = record.rules.value_or(Rules());
    const Result<Judgement> judged = check(record, rules);
    const auto played =
        detail::board::replay_while_legal(record, rules, static_cast<int>(record.moves.size()));
    if (!judged != !played || (judged && judged->verdict != played->verdict)) {
      return "check() and the replay disagree";
    }

    const Result<std::vector<Record>> again = parse_sgf(to_sgf(record));
    if (!again || again->size() != 1) return "what was written cannot be read";
    const Record& copy = again->front();
    record.warnings = copy.warnings;
    if (copy != record) return "what was written reads differently";
  }
  return {};
}

}  // namespace hoshi
