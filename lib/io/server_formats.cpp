#include "io/server_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "hoshi/handicap.hpp"
#include "io/charset.hpp"
#include "io/game_info.hpp"
#include "io/sgf/record.hpp"

namespace hoshi::detail::io {
namespace {

/// What follows `key` in `text`, up to the first of the `ends`; empty if the key is not there.
std::string_view value_after(std::string_view text, std::string_view key, std::string_view ends) {
  const std::size_t at = text.find(key);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + key.size());
  return trim(text.substr(0, text.find_first_of(ends)));
}

/// The first fields of a line. Those that it lacks are empty.
std::array<std::string_view, 6> fields_of(std::string_view line, char separator) {
  std::array<std::string_view, 6> fields;
  for (std::string_view& field : fields) {
    line = trim(line);
    const std::size_t end = std::min(line.find(separator), line.size());
    field = trim(line.substr(0, end));
    line.remove_prefix(std::min(end + 1, line.size()));
  }
  return fields;
}

/// What the three readers share. A bad line throws BadResult.
class LineReader {
 public:
  LineReader(std::string_view text, Source source) : info{source}, rest_(text) {}

  std::optional<std::string_view> next_line() {
    if (rest_.empty()) return std::nullopt;
    const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
    const std::string_view line = rest_.substr(0, end);
    rest_.remove_prefix(
        std::min(end + (rest_.substr(end).starts_with("\r\n") ? 2 : 1), rest_.size()));
    ++line_number_;
    return trim(line);
  }

  [[noreturn]] void fail(std::string_view problem,
                         ErrorKind kind = ErrorKind::malformed_input) const {
    throw BadResult({fmt::format("line {}: {}", std::max(line_number_, 1), problem), kind});
  }

  int number(std::string_view text, std::string_view what, int least, int most) const {
    const std::optional<int> found = parse_number<int>(text);
    if (!found || *found < least || *found > most)
      fail(fmt::format("invalid {} {}: use {} to {}", what, quote(text), least, most));
    return *found;
  }

  void set_size(std::string_view text) {
    record.size = *BoardSize::square(number(text, "size", 1, max_side));
  }
  void set_handicap(std::string_view text) {
    record.handicap = number(text, "handicap", 0, record.size.points());
  }

  void set_player(Color color, std::string_view name, std::string_view rank) {
    const auto plain = [](std::string_view text) {
      std::string line(trim(text));
      std::replace_if(
          line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
      return std::string(trim(line));
    };
    record.players[color] = plain(name);
    record.ranks[color] = plain(rank);
  }

  void add_move(Color color, std::optional<Point> point) {
    if (point && !record.size.contains(*point))
      fail(fmt::format("the move is off the {} board", to_string(record.size)));
    if (record.moves.size() == max_sgf_moves)
      fail(fmt::format("the game has more than {} moves", max_sgf_moves),
           ErrorKind::limit_exceeded);
    record.moves.push_back({color, point});
  }

  Color next_color() const {
    return record.moves.empty() ? first_to_move(record.handicap)
                                : opponent(record.moves.back().color);
  }

  Record finish() && {
    record.to_move =
        record.moves.empty() ? first_to_move(record.handicap) : record.moves.front().color;
    read_game_info(info, record);
    return std::move(record);
  }

  Record record;
  GameInfo info;

 private:
  std::string_view rest_;
  int line_number_ = 0;
};

/// The komi and the margin are in tenths. `keys` are those of the komi, the result and the margin.
void read_gib_result(std::string_view line, const std::array<std::string_view, 3>& keys,
                     GameInfo& info) {
  const auto number = [&](std::string_view key) {
    return parse_number<int>(value_after(line, key, ",\\"));
  };
  if (const auto komi = number(keys[0]); komi && info.komi.empty())
    info.komi = fmt::format("{}", *komi / 10.0);
  constexpr std::array<std::string_view, 9> results{"B+",  "W+",  "",    "B+R", "W+R",
                                                    "B+F", "W+F", "B+T", "W+T"};
  const int code = number(keys[1]).value_or(-1);
  if (code < 0 || code >= std::ssize(results) || !info.result.empty()) return;
  info.result = results[code];
  if (const auto margin = number(keys[2]); code <= 1 && margin > 0)
    info.result += fmt::format("{}", *margin / 10.0);
}

/// Level 0 is 18k, 18 is 1d and 27 is 1p.
std::string gib_rank(std::string_view text) {
  const int level = parse_number<int>(text).value_or(-1);
  if (level < 0 || level > 35) return {};
  return level < 18 ? fmt::format("{}k", 18 - level)
                    : fmt::format("{}{}", level % 9 + 1, level < 27 ? 'd' : 'p');
}

/// A player is in GAMEBLACKNAME as "name (3D)", in BUSERINFO as a list of fields, or in both.
void read_gib_player(std::string_view key, std::string_view value, Color color, LineReader& in) {
  const char letter = color == Color::black ? 'B' : 'W';
  const std::string_view word = color == Color::black ? "BLACK" : "WHITE";
  std::string name = in.record.players[color];
  std::string rank = in.record.ranks[color];
  if (key == fmt::format("GAME{}NAME", word)) {
    const std::size_t open = value.ends_with(')') ? value.rfind('(') : std::string_view::npos;
    name = value.substr(0, open);
    if (open != std::string_view::npos) rank = value_after(value.substr(open), "(", ")");
  } else if (key == fmt::format("GAME{}LEVEL", word)) {
    if (rank.empty()) rank = gib_rank(value);
  } else if (key == fmt::format("{}USERINFO", letter)) {
    if (name.empty()) name = value_after(value, fmt::format("{}NICK:", letter), ",");
    if (rank.empty()) rank = gib_rank(value_after(value, fmt::format("{}LV:", letter), ","));
  }
  in.set_player(color, name, rank);
}

void read_gib_header(std::string_view line, LineReader& in) {
  const std::string_view key = value_after(line, "[", "=");
  const std::string_view value = value_after(line, "=", "\\");
  for (const Color color : {Color::black, Color::white}) read_gib_player(key, value, color, in);
  if (key == "GAMETAG") read_gib_result(line, {",G", ",W", ",Z"}, in.info);
  if (key != "GAMEINFOMAIN") return;
  read_gib_result(line, {"GONGJE:", "GRLT:", "ZIPSU:"}, in.info);
  const std::string_view size = value_after(value, "LINE:", ",");
  if (!size.empty() && size != "0" && in.record.moves.empty()) in.set_size(size);
}

Record read_gib(std::string_view text) {
  LineReader in(text, Source::tygem);
  std::string result_in_words;
  while (const auto line = in.next_line()) {
    const auto fields = fields_of(*line, ' ');
    if (*line == "\\GE") {
      if (in.info.result.empty()) in.info.result = result_in_words;
      return std::move(in).finish();
    }
    if (line->starts_with("\\[")) read_gib_header(*line, in);
    if (line->starts_with("\\[GAMERESULT="))
      result_in_words = printable(value_after(*line, "=", "\\"));
    if (fields[0] == "INI") in.set_handicap(fields[3]);
    if (fields[0] == "SKI") in.add_move(in.next_color(), std::nullopt);
    if (fields[0] == "STO") {
      const Color color = in.number(fields[3], "colour", 1, 2) == 1 ? Color::black : Color::white;
      const int last = in.record.size.columns() - 1;
      const int column = in.number(fields[4], "column", 0, last);
      in.add_move(color, Point(column, in.number(fields[5], "row", 0, last)));
    }
  }
  in.fail("the game is cut short, or is not GIB: '\\GE' is missing");
}

/// In NGF each line of the header has its fixed meaning.
Record read_ngf(std::string_view text) {
  LineReader in(text, Source::wbaduk);
  // A variant from China begins each line with "GI", and has them in another order.
  const bool is_variant = text.starts_with("GI");
  const std::string_view meanings = is_variant ? "......sh.kn" : ".swb.h.k..rn";
  int count = 0;
  for (const char meaning : meanings) {
    const std::optional<std::string_view> next = in.next_line();
    if (!next) in.fail("the header is cut short, or is not NGF");
    const std::string_view line = next->substr(is_variant && next->starts_with("GI") ? 2 : 0);
    const std::size_t blank = std::min(line.rfind(' '), line.size());
    if (meaning == 's') in.set_size(line);
    if (meaning == 'h') in.set_handicap(line);
    if (meaning == 'w' || meaning == 'b')
      in.set_player(meaning == 'b' ? Color::black : Color::white, line.substr(0, blank),
                    line.substr(blank));
    if (meaning == 'r') in.info.result = printable(line);
    if (meaning == 'n') count = parse_number<int>(line).value_or(0);
    // The half point of an even game is left out.
    if (meaning == 'k')
      in.info.komi =
          std::string(line) + (in.record.handicap == 0 && parse_number<int>(line) ? ".5" : "");
  }
  while (const auto line = in.next_line()) {
    if (!line->starts_with("PM")) continue;
    if (line->size() < 7 || ((*line)[4] != 'B' && (*line)[4] != 'W'))
      in.fail(fmt::format("{} is not a move such as PMABBQEEQ", quote(*line)));
    const Point point((*line)[5] - 'B', (*line)[6] - 'B');
    in.add_move((*line)[4] == 'B' ? Color::black : Color::white,
                point == Point(-1, -1) ? std::nullopt : std::optional(point));
  }
  // The count may include the two closing passes, which are not written.
  if (std::ssize(in.record.moves) + 2 < count)
    in.fail(fmt::format("the game is cut short: it has {} of its {} moves", in.record.moves.size(),
                        count));
  return std::move(in).finish();
}

void read_ugf_header(std::string_view line, LineReader& in) {
  const std::string_view key = line.substr(0, line.find('='));
  const auto values = fields_of(value_after(line, "=", ""), ',');
  if (key == "Size") in.set_size(values[0]);
  if (key == "Rule") in.info.rules = values[0];
  if (key == "PlayerB" || key == "PlayerW")
    in.set_player(key.back() == 'B' ? Color::black : Color::white, values[0], values[1]);
  if (key == "Hdcp") {
    in.set_handicap(values[0]);
    in.info.komi = values[1];
  }
  if (key == "Winner" && values[0] == "D") in.info.result = "0";
  if (key == "Winner" && (values[0] == "B" || values[0] == "W")) {
    in.info.result = fmt::format("{}+{}", values[0], values[1] == "C" ? "R" : printable(values[1]));
  }
}

/// Reads a move such as "PP,B1,1,0". The number 0 is for the setup, and a point beyond the board is
/// a pass, also on a line for a mark.
void read_ugf_move(std::string_view line, bool rows_count_up, LineReader& in) {
  const auto fields = fields_of(line, ',');
  if (fields[1] == "MK") {
    if (fields[0] >= "Y") in.add_move(in.next_color(), std::nullopt);
    return;
  }
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (fields[0].size() != 2 || !std::all_of(fields[0].begin(), fields[0].end(), is_capital) ||
      !(fields[1].starts_with('B') || fields[1].starts_with('W'))) {
    in.fail(fmt::format("{} is not a move such as PP,B1,1,0", quote(line)));
  }
  const Color color = fields[1].starts_with('B') ? Color::black : Color::white;
  const int row = fields[0][1] - 'A';
  const Point point(fields[0][0] - 'A', rows_count_up ? in.record.size.rows() - 1 - row : row);
  const bool is_on_board = in.record.size.contains(point);
  if (fields[2] == "0" && is_on_board && in.record.moves.empty()) {
    in.record.setup[opponent(color)].erase(point);
    in.record.setup[color].insert(point);
  } else {
    in.add_move(color, !is_on_board && fields[0][0] >= 'Y' ? std::nullopt : std::optional(point));
  }
}

Record read_ugf(std::string_view text) {
  LineReader in(text, Source::igs);
  std::string_view section;
  bool has_data = false;
  bool rows_count_up = false;
  while (const auto line = in.next_line()) {
    if (line->starts_with('[') && line->ends_with(']')) {
      if (has_data) break;  // Reviews and comments follow.
      section = *line;
      has_data = section == "[Data]";
    } else if (section == "[Header]") {
      rows_count_up |= *line == "CoordinateType=IGS";
      read_ugf_header(*line, in);
    } else if (has_data && !line->empty()) {
      read_ugf_move(*line, rows_count_up, in);
    }
  }
  if (!has_data) in.fail("the game is cut short, or is not UGF: '[Data]' is missing");
  return std::move(in).finish();
}

}  // namespace

std::optional<ServerFormat> server_format_of(std::string_view name, std::string_view head) {
  if (head.starts_with("\uFEFF")) head.remove_prefix(3);
  if (name.ends_with(".gib") || head.starts_with("\\HS")) return ServerFormat::gib;
  if (name.ends_with(".ugf") || name.ends_with(".ugi") || head.starts_with("[Header]"))
    return ServerFormat::ugf;
  return name.ends_with(".ngf") ? std::optional(ServerFormat::ngf) : std::nullopt;
}

Result<Record> parse_server_record(std::string_view bytes, ServerFormat format,
                                   const std::string& charset) {
  // UGF names its charset as Lang, which matters only if there is something to decode.
  const bool has_lang = charset.empty() && format == ServerFormat::ugf && !is_ascii(bytes);
  const Result<std::string> named = parse_charset(charset_of_bom(bytes).value_or(
      has_lang ? std::string(value_after(bytes, "\nLang=", "\r\n")) : charset));
  if (!named && named.error().kind == ErrorKind::unsupported) return named.error();
  const std::string encoding = named && !named->empty() ? *named : "UTF-8";
  std::string text = to_utf8(bytes, encoding);
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  try {
    Record record = (format == ServerFormat::gib   ? read_gib
                     : format == ServerFormat::ngf ? read_ngf
                                                   : read_ugf)(text);
    const std::string kept = record.players.black + record.players.white + record.ranks.black +
                             record.ranks.white + record.result;
    if (kept.find(replacement_character) != std::string_view::npos)
      record.warnings.push_back(undecoded_text_warning(encoding));
    return record;
  } catch (const BadResult& failure) {
    return Error{failure.what(), failure.kind()};
  }
}

}  // namespace hoshi::detail::io
