#include "io/sgf/record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "core/text.hpp"
#include "hoshi/handicap.hpp"
#include "io/charset.hpp"
#include "io/game_info.hpp"
#include "io/sgf/katago_rules.hpp"

namespace hoshi::detail::io {
namespace {

/// CA was itself read as ASCII, so one that names UTF-16 is out of date.
std::string charset_of(const SgfTree& tree) {
  if (!tree.charset.empty()) return tree.charset;
  if (is_ascii(tree.bytes)) return "UTF-8";
  for (const SgfValue& value : tree.values) {
    if (value.id != sgf_id("CA")) continue;
    const Result<std::string> charset = parse_charset(tree.raw(value));
    if (!charset && charset.error().kind == ErrorKind::unsupported)
      throw BadResult(charset.error());
    if (charset && !charset->empty() && code_unit_size(*charset) == 1) return *charset;
  }
  return "UTF-8";
}

bool is_move(const SgfValue& value) {
  return (value.id == sgf_id("B")) | (value.id == sgf_id("W"));
}

/// Walks the main line. A bad value throws BadResult.
class RecordReader {
 public:
  explicit RecordReader(const SgfTree& tree) : tree_(tree), charset_(charset_of(tree)) {}

  Record read() && {
    // Points cannot be read without the size, which may come after them.
    for (const SgfValue& value : tree_.values) {
      if (value.node > 0 && is_move(value)) break;
      if (value.id == sgf_id("GM")) require_go(value);
      if (value.id == sgf_id("SZ")) read_size(value);
    }

    record_.moves.reserve(std::min(tree_.values.size(), max_sgf_moves));
    for (std::span<const SgfValue> rest = tree_.values; !rest.empty();) {
      std::size_t length = 1;
      while (length < rest.size() && rest[length].node == rest[0].node) ++length;
      read_node(rest.first(length));
      rest = rest.subspan(length);
    }
    finish_setup();
    info_.source = source();
    if (info_.komi.empty()) info_.komi = sina_komi_;
    read_game_info(info_, record_);
    if (has_bad_text_) record_.warnings.push_back(undecoded_text_warning(charset_));
    return std::move(record_);
  }

 private:
  [[noreturn]] void fail(const SgfValue& value, std::string_view problem,
                         ErrorKind kind = ErrorKind::malformed_input) const {
    throw BadResult(tree_.error_at(value, problem, kind));
  }

  std::string text(const SgfValue& value) const { return sgf_text(tree_.raw(value), charset_); }

  /// Returns the text of a value that the record keeps, and notes whether it failed to decode.
  std::string kept_text(const SgfValue& value) {
    std::string decoded = text(value);
    has_bad_text_ |= charset_ == "UTF-8" ? !is_utf8(tree_.raw(value))
                                         : decoded.find(replacement_character) != std::string::npos;
    return decoded;
  }

  /// If a property is given twice, its first value that is not empty counts.
  void keep_line(const SgfValue& value, std::string& line) {
    if (!line.empty()) return;
    line = trim(kept_text(value));
    std::replace(line.begin(), line.end(), '\n', ' ');
  }

  /// The order of a node's properties means nothing: its setup comes before its move.
  void read_node(std::span<const SgfValue> values) {
    for (const SgfValue& value : values) {
      if (!is_move(value)) read_value(value);
    }
    for (const SgfValue& value : values) {
      if (!is_move(value)) continue;
      add_move(value);
      if (record_.moves.back().is_pass() && is_pass_for_ko(values))
        record_.passes_for_ko.push_back(static_cast<int>(record_.moves.size()) - 1);
    }
  }

  /// KataGo writes such a move as a pass, marks the ko with a triangle, and says so in a comment.
  bool is_pass_for_ko(std::span<const SgfValue> node) const {
    return std::ranges::any_of(node, [&](const SgfValue& value) {
      return value.id == sgf_id("C")
                 ? tree_.raw(value).starts_with("Pass for ko") && value.node > 0
                 : value.id == sgf_id("TR") && lists_katago_options(info_.rules);
    });
  }

  void read_value(const SgfValue& value) {
    switch (value.id) {
      case sgf_id("AB"): return set_up(value, Color::black);
      case sgf_id("AW"): return set_up(value, Color::white);
      case sgf_id("AE"): return set_up(value, std::nullopt);
      case sgf_id("PL"): return read_turn(value);
      case sgf_id("TB"): return mark(value, Color::black);
      case sgf_id("TW"): return mark(value, Color::white);
      case sgf_id("HA"):
      case sgf_id("HOSHIHA"): return read_handicap(value);
      case sgf_id("RU"): return keep_line(value, info_.rules);
      case sgf_id("HOSHIKO"): return keep_line(value, info_.ko);
      case sgf_id("HOSHISU"): return keep_line(value, info_.suicide);
      case sgf_id("HOSHIHC"): return keep_line(value, info_.compensation);
      case sgf_id("KM"): return keep_line(value, info_.komi);
      case sgf_id("KO"):
        if (value.node == 0) keep_line(value, sina_komi_);
        return;
      case sgf_id("RE"): return keep_line(value, info_.result);
      case sgf_id("PB"): return keep_line(value, record_.players.black);
      case sgf_id("PW"): return keep_line(value, record_.players.white);
      case sgf_id("BR"): return keep_line(value, record_.ranks.black);
      case sgf_id("WR"): return keep_line(value, record_.ranks.white);
      case sgf_id("HOSHITX"): return keep_line(value, info_.tax);
      case sgf_id("HOSHIBT"): return keep_line(value, info_.button);
      case sgf_id("HOSHISV"): return keep_line(value, record_.server);
      case sgf_id("RD"):
      case sgf_id("DT"): info_.date = tree_.raw(value); return;
      case sgf_id("TE"):
        if (value.node == 0 && info_.event.empty()) info_.event = tree_.raw(value);
        return;
      case sgf_id("EV"): info_.event = tree_.raw(value); return;
      case sgf_id("AP"): programs_ += ' ' + ascii_lower(tree_.raw(value)); return;
      case sgf_id("PC"):
      case sgf_id("US"): places_ += ' ' + ascii_lower(tree_.raw(value)); return;
      case sgf_id("TC"): has_period_count_ = true; return;
      case sgf_id("TT"): has_period_time_ = true; return;
      case sgf_id("C"):
        if (value.node == 0) record_.comment += kept_text(value);
        return;
      default: return;
    }
  }

  void require_go(const SgfValue& value) const {
    const std::string kind(trim(text(value)));
    if (!kind.empty() && parse_number<int>(kind) != 1 && ascii_lower(kind) != "go") {
      fail(value, fmt::format("not a game of Go: GM is {}, not 1", quote(kind)));
    }
  }

  void read_size(const SgfValue& value) {
    std::string sides(trim(text(value)));
    if (sides.empty()) return;
    std::replace(sides.begin(), sides.end(), ':', 'x');
    const Result<BoardSize> size = parse_size(sides);
    if (!size) {
      fail(value, fmt::format("invalid size {}: boards have 1 to {} columns and rows",
                              quote(text(value)), max_side));
    }
    record_.size = *size;
  }

  void read_handicap(const SgfValue& value) {
    const std::string count(trim(text(value)));
    const std::optional<int> handicap = parse_number<int>(count);
    if (handicap && *handicap >= 0 && *handicap <= record_.size.points()) {
      if (record_.handicap == 0) record_.handicap = *handicap;
    } else if (!count.empty() && !std::exchange(warned_of_handicap_, true)) {
      record_.warnings.push_back(
          fmt::format("the handicap {} is ignored: it is not a number of stones", quote(count)));
    }
  }

  bool is_point(std::string_view letters) const {
    return letters.size() == 2 && record_.size.contains({letters[0] - 'a', letters[1] - 'a'});
  }

  std::optional<Point> point(std::string_view letters) const {
    if (!is_point(letters)) return std::nullopt;
    return Point(letters[0] - 'a', letters[1] - 'a');
  }

  /// Lines may be broken anywhere, and no board is large enough for capitals to mean anything else.
  std::string letters(const SgfValue& value) const {
    std::string plain = ascii_lower(text(value));
    std::erase_if(plain, [](unsigned char c) { return c <= ' '; });
    return plain;
  }

  bool is_nowhere(std::string_view letters) const {
    return letters.empty() || (letters == "tt" && !is_point(letters));
  }

  [[noreturn]] void fail_point(const SgfValue& value) const {
    fail(value,
         fmt::format("{} is not a point of the {} board: use aa to {}{}", quote(text(value)),
                     to_string(record_.size), static_cast<char>('a' + record_.size.columns() - 1),
                     static_cast<char>('a' + record_.size.rows() - 1)));
  }

  /// Calls `visit` for one point, or for each of a rectangle such as "aa:cc".
  template <class Visit>
  void for_each_point(const SgfValue& value, Visit visit) const {
    if (const std::optional<Point> single = point(tree_.raw(value))) return visit(*single);
    const std::string plain = letters(value);
    if (is_nowhere(plain)) return;
    const std::vector<std::string_view> corners = split(plain, ':');
    const std::optional<Point> a = point(corners.front());
    const std::optional<Point> b = point(corners.back());
    if (corners.size() > 2 || !a || !b) fail_point(value);
    for (int y = std::min(a->row(), b->row()); y <= std::max(a->row(), b->row()); ++y) {
      const int last = std::max(a->column(), b->column());
      for (int x = std::min(a->column(), b->column()); x <= last; ++x) visit(Point(x, y));
    }
  }

  void require_room(const SgfValue& value) const {
    if (record_.moves.size() + record_.edits.size() == max_sgf_moves) {
      fail(value, fmt::format("the game has more than {} moves", max_sgf_moves),
           ErrorKind::limit_exceeded);
    }
  }

  void add_move(const SgfValue& value) {
    require_room(value);
    Move& move = record_.moves.emplace_back();
    move.color = value.id == sgf_id("B") ? Color::black : Color::white;
    if (const std::string_view raw = tree_.raw(value); is_point(raw)) {
      move.point.emplace(raw[0] - 'a', raw[1] - 'a');  // A copy would stall the CPU.
    } else {
      move.point = unusual_move(value);
    }
    if (move.point) drop_marks_before(value.node);
  }

  std::optional<Point> unusual_move(const SgfValue& value) const {
    const std::string plain = letters(value);
    if (!is_point(plain) && !is_nowhere(plain) && plain != "pass") fail_point(value);
    return point(plain);
  }

  /// A later stone or a later count puts territory marks out of date.
  void drop_marks_before(std::uint32_t node) {
    if (!marked_node_ || *marked_node_ == node) return;
    record_.territory = {};
    marked_node_.reset();
  }

  void mark(const SgfValue& value, Color color) {
    drop_marks_before(value.node);
    for_each_point(value, [&](Point marked) { record_.territory[color].insert(marked); });
    marked_node_ = value.node;
  }

  /// Everything that is set up between two moves makes one edit.
  Edit& current_edit(const SgfValue& value) {
    const int moves = static_cast<int>(record_.moves.size());
    if (moves == 0) return setup_;
    if (record_.edits.empty() || record_.edits.back().after_moves != moves) {
      require_room(value);
      record_.edits.push_back({.after_moves = moves});
    }
    return record_.edits.back();
  }

  void set_up(const SgfValue& value, std::optional<Color> stone) {
    for_each_point(value, [&](Point changed) {
      Edit& edit = current_edit(value);
      for (PointSet* set : {&edit.cleared, &edit.added.black, &edit.added.white})
        set->erase(changed);
      (stone ? edit.added[*stone] : edit.cleared).insert(changed);
    });
  }

  void read_turn(const SgfValue& value) {
    const std::string player = letters(value);
    if (player.empty()) return;
    const bool black = player == "b" || player == "1" || player == "black";
    if (!black && player != "w" && player != "2" && player != "white") {
      fail(value, fmt::format("invalid player {}: use B or W", quote(text(value))));
    }
    current_edit(value).to_move = black ? Color::black : Color::white;
  }

  void finish_setup() {
    const std::vector<Move>& moves = record_.moves;
    record_.setup = setup_.added;
    record_.to_move = setup_.to_move.value_or(moves.empty() ? first_to_move(record_.handicap)
                                                            : moves.front().color);
  }

  Source source() const {
    if (programs_.find(" hoshi:") != std::string::npos) return Source::hoshi;
    // Some programs that save Fox's games again keep only Fox's clock properties.
    if (programs_.find(" foxwq") != std::string::npos || (has_period_count_ && has_period_time_))
      return Source::fox;
    const auto is_in_place = [&](std::string_view name) {
      return places_.find(name) != std::string::npos;
    };
    if (is_in_place(" igs") || is_in_place("pandanet")) return Source::igs;
    if (is_in_place("kgs")) return Source::kgs;
    if (is_in_place(" ogs")) return Source::ogs;
    if (is_in_place("wbaduk") || is_in_place("cyberoro")) return Source::wbaduk;
    // A Korean professional game would name its tournament.
    const bool is_casual_korean =
        ascii_lower(info_.rules) == "korean" && info_.event.empty() && !record_.moves.empty();
    return is_in_place("tygem") || is_casual_korean ? Source::tygem : Source::unknown;
  }

  const SgfTree& tree_;
  const std::string charset_;
  Record record_;
  Edit setup_;
  GameInfo info_;
  std::optional<std::uint32_t> marked_node_;
  std::string programs_;  // These two are in lower case, with a blank before each value.
  std::string places_;
  std::string sina_komi_;  // Sina and Cyberoro write KO, RD and TE for KM, DT and EV.
  bool has_period_count_ = false;
  bool has_period_time_ = false;
  bool has_bad_text_ = false;
  bool warned_of_handicap_ = false;
};

}  // namespace

Result<Record> to_record(const SgfTree& tree) {
  try {
    return RecordReader(tree).read();
  } catch (const BadResult& failure) {
    return Error{failure.what(), failure.kind()};
  }
}

}  // namespace hoshi::detail::io
