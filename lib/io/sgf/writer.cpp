// to_sgf(): writes a Record as SGF.
#include <fmt/format.h>

#include <algorithm>

#include "hoshi/sgf.hpp"
#include "hoshi/version.hpp"
#include "io/charset.hpp"
#include "io/rules_text.hpp"
#include "io/sgf/katago_rules.hpp"

namespace hoshi {
namespace {

std::string_view letter(Color color) { return color == Color::black ? "B" : "W"; }

void add_point(std::string& sgf, Point point) {
  sgf += {'[', static_cast<char>('a' + point.column()), static_cast<char>('a' + point.row()), ']'};
}

/// Adds a property, unless its value would be empty.
void add_points(std::string& sgf, std::string_view id, const PointSet& points) {
  if (!points.empty()) sgf += id;
  for (const Point point : points) add_point(sgf, point);
}

void add_text(std::string& sgf, std::string_view id, std::string_view text) {
  if (text.empty()) return;
  sgf.append(id).push_back('[');
  // Left as it is, "(;GM[1" at the end of a value would read as the start of another game.
  const bool quotes_sgf =
      text.find('(') != std::string_view::npos && text.find(';') != std::string_view::npos;
  for (const char c : detail::io::to_utf8(text)) {
    if (c == ']' || c == '\\' || (c == '[' && quotes_sgf)) sgf += '\\';
    sgf += c;
  }
  sgf += ']';
}

void add_edit(std::string& sgf, const Edit& edit) {
  add_points(sgf, "AE", edit.cleared - edit.added.black - edit.added.white);
  add_points(sgf, "AB", edit.added.black);
  add_points(sgf, "AW", edit.added.white);
  if (edit.to_move) add_text(sgf, "PL", letter(*edit.to_move));
}

/// RU can only name a rule set, so private properties hold the options that differ from it.
void add_rules(std::string& sgf, const Rules& rules) {
  const std::string named = rules.katago ? detail::io::katago_option_string(rules)
                                         : std::string(detail::io::sgf_name(rules.set));
  const Rules usual = *detail::io::parse_rules_text(named);
  add_text(sgf, "RU", named);
  if (rules.ko != usual.ko) add_text(sgf, "HOSHIKO", name(rules.ko));
  if (rules.suicide != usual.suicide) add_text(sgf, "HOSHISU", name(rules.suicide));
  if (rules.tax != usual.tax) add_text(sgf, "HOSHITX", name(rules.tax));
  if (rules.button != usual.button) add_text(sgf, "HOSHIBT", "1");
  if (rules.compensation != usual.compensation) add_text(sgf, "HOSHIHC", name(rules.compensation));
}

std::string root_node(const Record& record) {
  std::string sgf =
      fmt::format(";GM[1]FF[4]CA[UTF-8]AP[hoshi:{}]SZ[{}", version(), record.size.columns());
  sgf += record.size.is_square() ? "]" : fmt::format(":{}]", record.size.rows());
  if (record.rules) add_rules(sgf, *record.rules);
  if (record.komi) sgf += fmt::format("KM[{}]", record.komi->points());
  if (record.handicap == 1) sgf += "HOSHIHA[1]";  // HA is for two stones or more.
  if (record.handicap > 1) sgf += fmt::format("HA[{}]", record.handicap);
  add_text(sgf, "HOSHISV", record.server);
  add_text(sgf, "PB", record.players.black);
  add_text(sgf, "PW", record.players.white);
  add_text(sgf, "BR", record.ranks.black);
  add_text(sgf, "WR", record.ranks.white);
  add_text(sgf, "RE", record.result);
  add_edit(sgf, {.added = record.setup, .to_move = record.to_move});
  add_text(sgf, "\nC", record.comment);
  return sgf;
}

}  // namespace

std::string to_sgf(const Record& record) {
  constexpr int moves_per_line = 12;
  std::string sgf = '(' + root_node(record);
  auto edit = record.edits.begin();
  const auto add_edits_up_to = [&](int moves) {
    for (; edit != record.edits.end() && edit->after_moves <= moves; ++edit) {
      sgf += "\n;";
      add_edit(sgf, *edit);
    }
  };

  int written = 0;
  for (const Move& move : record.moves) {
    add_edits_up_to(written);
    sgf.append(written++ % moves_per_line == 0 ? "\n;" : ";").append(letter(move.color));
    if (move.point) {
      add_point(sgf, *move.point);
    } else {
      const bool is_for_ko = std::ranges::binary_search(record.passes_for_ko, written - 1);
      sgf += is_for_ko ? "[]C[Pass for ko]" : "[]";
    }
  }
  add_edits_up_to(written);
  add_points(sgf, "\nTB", record.territory.black);
  add_points(sgf, "\nTW", record.territory.white);
  return sgf + ")\n";
}

}  // namespace hoshi
