// What must hold for any bytes in a server's format or an archive.
#pragma once

#include <string>
#include <string_view>

#include "hoshi/check.hpp"
#include "hoshi/sgf.hpp"
#include "io/record_source.hpp"

namespace hoshi {

/// The property that reading `bytes` breaks; empty if there is none.
inline std::string broken_source_property(std::string_view bytes) {
  for (const std::string name : {"a.gib", "a.ngf", "a.ugf"}) {
    detail::io::RecordSource source(detail::io::Input::of(bytes), name, "");
    while (const auto item = source.next()) {
      Result<Record> record = item->parse();
      if (!record) {
        const std::string& message = record.error().message;
        if (message.empty() || message.find('\n') != std::string::npos)
          return "a bad error message";
        continue;
      }
      const Result<Judgement> judgement = check(*record, Rules());
      if (judgement && judgement->verdict == Verdict::off_board) return "a move is off the board";
      const Result<std::vector<Record>> again = parse_sgf(to_sgf(*record));
      if (!again || again->front().moves != record->moves) return "as SGF it has other moves";
    }
  }
  return {};
}

}  // namespace hoshi
