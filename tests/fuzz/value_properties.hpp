// What the readers of ranks, points and other typed values must do with any bytes at all.
#pragma once

#include <string>
#include <string_view>

#include "core/text.hpp"
#include "gtp/syntax.hpp"
#include "hoshi/backend.hpp"
#include "hoshi/handicap.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/rank.hpp"
#include "hoshi/rules.hpp"
#include "hoshi/share.hpp"
#include "io/charset.hpp"

namespace hoshi {

/// Whether `text` gives a short line of error, or a value that is written as it is read again.
template <class Parse, class Write>
bool reads_soundly(std::string_view text, Parse parse, Write write) {
  const auto value = parse(text);
  if (value) {
    const std::string written(write(*value));
    const auto again = parse(written);
    return again && write(*again) == written;
  }
  using detail::io::is_utf8;
  const std::string& message = value.error().message;
  return !message.empty() && message.size() < 500 && detail::printable(message) == message &&
         (is_utf8(message) || !is_utf8(text));
}

inline bool counts_soundly(std::string_view text) {
  const auto count = detail::parse_count(text);
  const auto plain = detail::parse_number<std::uint64_t>(text);
  if (!count || plain) return count == plain;
  const std::string digits = std::to_string(*count);
  return detail::parse_count(digits) == count &&
         detail::parse_count(digits + "k") == detail::parse_number<std::uint64_t>(digits + "000");
}

/// The kind of value that is misread in `text`; empty if there is none.
inline std::string broken_value_property(std::string_view text) {
  using std::to_string;
  const auto as_text = [](const auto& value) { return to_string(value); };
  const auto as_name = [](auto value) { return name(value); };

  if (!reads_soundly(text, parse_rank, as_text)) return "rank";
  if (!reads_soundly(text, parse_size, as_text)) return "size";
  for (const BoardSize size :
       {*BoardSize::square(1), *BoardSize::of(7, 4), *BoardSize::square(25)}) {
    const auto parse = [&](std::string_view t) { return parse_point(t, size); };
    if (const auto point = parse(text); point && !size.contains(*point))
      return "point off the board";
    if (!reads_soundly(text, parse, [&](Point p) { return to_string(p, size); })) return "point";
    const auto parse_move = [&](std::string_view t) {
      return detail::gtp::parse_gtp_move(Color::black, t, size);
    };
    if (!reads_soundly(text, parse_move,
                       [&](Move m) { return detail::gtp::gtp_vertex(m, size); })) {
      return "vertex";
    }
  }
  if (!reads_soundly(text, parse_komi, [](Komi komi) { return to_string(komi.points()); })) {
    return "komi";
  }
  const auto as_range = [](HandicapRange r) {
    return to_string(r.first) + '-' + to_string(r.last);
  };
  if (!reads_soundly(text, parse_handicaps, as_range)) return "handicap";
  const auto as_shard = [](Share s) { return to_string(s.index) + '/' + to_string(s.count); };
  if (!reads_soundly(text, parse_share, as_shard)) return "shard";
  if (!counts_soundly(text)) return "count";
  const bool names_hold = reads_soundly(text, parse_rule_set, as_name) &&
                          reads_soundly(text, parse_ko_rule, as_name) &&
                          reads_soundly(text, parse_suicide_rule, as_name) &&
                          reads_soundly(text, parse_backend, as_name) &&
                          reads_soundly(text, parse_placement, as_name) &&
                          reads_soundly(text, detail::gtp::parse_gtp_color, as_name);
  return names_hold ? "" : "name";
}

}  // namespace hoshi
