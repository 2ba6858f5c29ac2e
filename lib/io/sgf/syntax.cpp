#include "io/sgf/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/text.hpp"
#include "io/charset.hpp"

namespace hoshi::detail::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;

constexpr bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_small(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_capital(c) || is_small(c); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_non_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

/// Blanks include the invisible characters that text picks up from web pages and editors.
std::string_view skip_blanks(std::string_view text) {
  constexpr std::array<std::string_view, 6> wide_blanks{"\u00A0", "\u3000", "\uFEFF",
                                                        "\u200B", "\u202F", "\xA0"};
  while (!text.empty()) {
    if (static_cast<unsigned char>(text[0]) <= ' ') {
      text.remove_prefix(1);
      continue;
    }
    if (!is_non_ascii(text[0])) break;
    const auto blank = std::find_if(wide_blanks.begin(), wide_blanks.end(),
                                    [&](std::string_view wide) { return text.starts_with(wide); });
    if (blank == wide_blanks.end()) break;
    text.remove_prefix(blank->size());
  }
  return text;
}

/// Removes the name of a property from the front of `text`, which begins with a letter.
std::uint64_t take_id(std::string_view& text) {
  std::uint64_t capitals = 0;
  std::uint64_t folded = 0;  // For a name that was typed without any capital.
  std::size_t length = 0;
  for (; length < text.size() && (is_letter(text[length]) || is_digit(text[length])); ++length) {
    const auto byte = static_cast<unsigned char>(text[length]);
    if (byte < 'a') capitals = capitals << 8 | byte;
    folded = folded << 8 | (byte & 0x5f);
  }
  text.remove_prefix(length);
  return capitals != 0 ? capitals : folded;
}

/// The property that `text` begins with, or 0.
std::uint64_t leading_property(std::string_view text) {
  text = skip_blanks(text);
  if (text.empty() || !is_letter(text[0])) return 0;
  const std::uint64_t id = take_id(text);
  return skip_blanks(text).starts_with('[') ? id : 0;
}

/// Whether the text after a "(" is a node that only the root of a game can be.
bool opens_root(std::string_view text) {
  text = skip_blanks(text);
  if (!text.starts_with(';')) return false;
  const std::uint64_t id = leading_property(text.substr(1));
  return id == sgf_id("GM") || id == sgf_id("FF") || id == sgf_id("SZ") || id == sgf_id("CA");
}

/// Whether the text after a "(" is one of the diagrams that Sina and Cyberoro put between two
/// moves.
bool opens_diagram(std::string_view text) {
  text = skip_blanks(text);
  const std::uint64_t id = leading_property(text.substr(text.starts_with(';') ? 1 : 0));
  return id == sgf_id("RN") || id == sgf_id("PT");
}

/// Whether the text after a "(" is a game rather than a remark or a smiley.
bool opens_game(std::string_view text) {
  text = skip_blanks(text);
  if (!text.starts_with(';')) return leading_property(text) != 0 && is_capital(text[0]);
  text = skip_blanks(text.substr(1));
  return text.empty() || is_letter(text[0]) || text[0] == ';' || text[0] == '(' || text[0] == ')';
}

/// Whether the text begins with a root that has lost its "(", as in some of Fox's files.
bool is_bare_root(std::string_view text) {
  text = skip_blanks(text);
  return text.starts_with(';') && leading_property(text.substr(1)) == sgf_id("GM");
}

/// A value that was cut off runs on to the first "]" of the next game, and so ends like "(;GM[1".
/// Returns where that game begins, or npos.
std::size_t find_swallowed_game(std::string_view value) {
  const std::size_t bracket = value.rfind('[');
  const std::size_t open = bracket == npos ? npos : value.rfind('(', bracket);
  if (open == npos || value.find(']', open) != npos) return npos;
  const std::string_view node = skip_blanks(value.substr(open + 1));
  const std::uint64_t id = node.starts_with(';') ? leading_property(node.substr(1)) : 0;
  return id != 0 && id != sgf_id("B") && id != sgf_id("W") &&
                 is_capital(skip_blanks(node.substr(1))[0])
             ? open
             : npos;
}

/// Whether the text after a "]" reads as more SGF rather than as the rest of a comment.
bool continues_tree(std::string_view text) {
  text = skip_blanks(text);
  if (text.starts_with('[')) return true;
  bool closed = false;
  while (text.starts_with(';') || text.starts_with('(') || text.starts_with(')')) {
    closed = text[0] == ')';
    text = skip_blanks(text.substr(1));
  }
  if (text.empty() || leading_property(text) != 0) return true;
  // Any text may follow the end of a game, but the rest of a comment would be closed in turn.
  const std::size_t bracket = text.find_first_of("[]");
  return closed && (bracket == npos || text[bracket] == '[');
}

/// In Shift_JIS, GBK and Big5 the second byte of a character can be "\" or "]". Where a bracket's
/// meaning depends on that, what follows it decides, so the moves never depend on the charset.
std::size_t non_ascii_value_length(std::string_view text) {
  bool escaped = false;
  bool ambiguous = false;
  bool after_lead_byte = false;
  bool after_shift_jis_lead_byte = false;  // Its half-width kana are single bytes.
  bool has_shift_jis = false;
  std::size_t valid_utf8 = 0;  // The bytes known to be UTF-8; npos once some are not.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if ((c == ']' || c == '\\') &&
        (after_lead_byte || (after_shift_jis_lead_byte && has_shift_jis))) {
      if (valid_utf8 != npos)
        valid_utf8 = is_utf8(text.substr(valid_utf8, at - valid_utf8)) ? at : npos;
      ambiguous = ambiguous || valid_utf8 == npos;
    }
    if (c == ']' && (ambiguous ? continues_tree(text.substr(at + 1)) : !escaped)) return at;
    escaped = c == '\\' && !escaped;
    ambiguous = ambiguous && c == '\\';
    const auto byte = static_cast<unsigned char>(c);
    after_lead_byte = !after_lead_byte && byte > 0x80;
    after_shift_jis_lead_byte =
        !after_shift_jis_lead_byte && byte > 0x80 && (byte < 0xa0 || byte >= 0xe0);
    has_shift_jis = has_shift_jis || (after_shift_jis_lead_byte && byte < 0xa0);
  }
  return npos;
}

/// The bytes before the closing bracket, or npos.
std::size_t value_length(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ']') return at;
    if (text[at] == '\\') ++at;
    if (at < text.size() && is_non_ascii(text[at])) return non_ascii_value_length(text);
  }
  return npos;
}

/// The main line takes the first variation at every fork, so it ends at the first ")". The rest
/// needs only a count of the open parentheses.
class Scanner {
 public:
  Scanner(std::string_view text, SgfTree& tree) : text_(text), rest_(text), tree_(tree) {}

  SgfScan run() {
    tree_.values.clear();
    depth_ = rest_.starts_with(';') ? 1 : 0;
    while (!rest_.empty() && step()) {
    }
    if (scan_.end == 0) cut_short(text_.size(), "the game is cut short: a ')' is missing");
    return scan_;
  }

 private:
  std::size_t offset() const { return text_.size() - rest_.size(); }

  /// Each of the functions below returns whether the scan goes on.
  bool step() {
    switch (rest_[0]) {
      case ';':
        if (plain_moves()) return true;
        rest_.remove_prefix(1);
        node_ += tree_.values.empty() ? 0 : 1;
        id_ = 0;
        return true;
      case '[': return value();
      case '(': return open();
      case ')': return close();
      default: return is_letter(rest_[0]) ? property() : blanks();
    }
  }

  /// A fast path for nodes like ";B[pd]", which are most of a record.
  bool plain_moves() {
    constexpr std::size_t length = 6;
    std::vector<SgfValue>& values = tree_.values;
    if (!on_main_line_ || values.empty()) return false;
    const std::size_t before = values.size();
    auto at = static_cast<std::uint32_t>(offset());
    for (; at + length <= text_.size() && values.size() < max_sgf_values; at += length) {
      const char* const node = &text_[at];
      const bool framed = (node[0] == ';') & (node[2] == '[') & (node[5] == ']');
      if (!(framed & is_capital(node[1]) & is_small(node[3]) & is_small(node[4]))) break;
      values.emplace_back() = {sgf_id({node + 1, 1}), ++node_, at + 3, at + 5};
    }
    rest_ = text_.substr(at);
    id_ = values.back().id;
    return values.size() > before;
  }

  bool open() {
    // Collections of problems hang whole games on one root.
    root_forks_ = root_forks_ || (depth_ == 1 && node_ == 0);
    if (depth_ > 0 && !root_forks_ && opens_root(rest_.substr(1))) {
      return fail("the next game begins before this one ends: a ')' is missing");
    }
    if (++depth_ > max_sgf_nesting) {
      return fail(fmt::format("variations are nested more than {} deep", max_sgf_nesting),
                  ErrorKind::limit_exceeded);
    }
    rest_.remove_prefix(1);
    if (on_main_line_ && depth_ > 1 && opens_diagram(rest_)) {
      on_main_line_ = false;
      diagram_depth_ = depth_;
    }
    id_ = 0;
    return true;
  }

  bool close() {
    rest_.remove_prefix(1);
    on_main_line_ = depth_ == diagram_depth_;
    if (on_main_line_) diagram_depth_ = 0;
    id_ = 0;
    if (--depth_ > 0) return true;
    const std::string_view after = skip_blanks(rest_);
    if (after.starts_with(';') && leading_property(after.substr(1)) != 0 && !is_bare_root(after)) {
      return fail("nodes follow the end of the game: remove the ')' before them");
    }
    scan_.end = offset();
    return false;
  }

  bool property() {
    const std::string_view name = rest_;
    id_ = take_id(rest_);
    const std::string_view word = name.substr(0, name.size() - rest_.size());
    if (!rest_.starts_with('[')) rest_ = skip_blanks(rest_);
    if (rest_.empty()) return true;
    if (rest_[0] == '[') return value();
    rest_ = name;
    return fail(fmt::format("expected '[' after {}; in a text, write ']' as '\\]'", quote(word)));
  }

  bool value() {
    if (id_ == 0) return fail("a value has no property name before it");
    const std::size_t length = value_length(rest_.substr(1));
    if (length == npos) return cut_short(offset(), "this value is cut short: a ']' is missing");
    if (const std::size_t next = find_swallowed_game(rest_.substr(1, length)); next != npos) {
      rest_.remove_prefix(next + 1);
      fail("the next game begins inside a value of this one: it is cut short");
      scan_.at_next_game = true;
      return false;
    }
    if (on_main_line_) {
      if (tree_.values.size() == max_sgf_values) {
        return fail(fmt::format("the main line has more than {} values", max_sgf_values),
                    ErrorKind::limit_exceeded);
      }
      const auto begin = static_cast<std::uint32_t>(offset() + 1);
      tree_.values.push_back({id_, node_, begin, static_cast<std::uint32_t>(begin + length)});
    }
    rest_.remove_prefix(length + 2);
    return true;
  }

  bool blanks() {
    const std::size_t before = rest_.size();
    rest_ = skip_blanks(rest_);
    if (rest_.size() < before) return true;
    const std::string text = to_utf8(rest_.substr(0, 4));
    const std::string character =
        text.substr(0, std::max(1, std::countl_one(static_cast<unsigned char>(text[0]))));
    return fail(fmt::format("expected a property, ';', '(' or ')', not {}", quote(character)));
  }

  bool fail(std::string problem, ErrorKind kind = ErrorKind::malformed_input) {
    scan_ = {offset(), std::move(problem), false, kind};
    return false;
  }

  bool cut_short(std::size_t at, std::string problem) {
    scan_ = {at, std::move(problem), true};
    return false;
  }

  const std::string_view text_;
  std::string_view rest_;
  SgfTree& tree_;
  SgfScan scan_;
  std::uint64_t id_ = 0;  // The property that a value would belong to.
  std::uint32_t node_ = 0;
  int depth_ = 0;
  int diagram_depth_ = 0;  // The depth of the diagram that interrupts the main line, if one does.
  bool on_main_line_ = true;
  bool root_forks_ = false;
};

}  // namespace

Location Location::after(std::string_view text) const {
  if (text.empty()) return *this;
  Location place = *this;
  std::uint32_t breaks = text.back() == '\n' || text.back() == '\r' ? 1 : 0;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    breaks += (text[at] == '\n') | ((text[at] == '\r') & (text[at + 1] != '\n'));
  }
  if (breaks > 0) {
    place = {line + breaks, 1};
    text.remove_prefix(text.find_last_of("\r\n") + 1);
  }
  std::uint32_t characters = 0;
  for (const char c : text) characters += (c & 0xc0) != 0x80;
  place.column += characters;
  return place;
}

Error Location::error(std::string_view problem, ErrorKind kind) const {
  return {fmt::format("line {}, column {}: {}", line, column, problem), kind};
}

Error SgfTree::error_at(const SgfValue& value, std::string_view problem, ErrorKind kind) const {
  return start.after(std::string_view(bytes).substr(0, value.begin)).error(problem, kind);
}

std::size_t find_sgf_game(std::string_view text, bool after_broken_game) {
  if (is_bare_root(text)) return text.find(';');
  for (std::size_t at = text.find('('); at != npos; at = text.find('(', at + 1)) {
    if ((after_broken_game ? opens_root : opens_game)(text.substr(at + 1))) return at;
  }
  return npos;
}

SgfScan scan_sgf_game(std::string_view text, SgfTree& tree) { return Scanner(text, tree).run(); }

std::string sgf_text(std::string_view raw, const std::string& charset) {
  std::string escaped = is_ascii(raw) ? std::string(raw) : to_utf8(raw, charset);
  const auto is_odd_space = [](char c) { return c == '\t' || c == '\v' || c == '\f'; };
  std::replace_if(escaped.begin(), escaped.end(), is_odd_space, ' ');
  if (escaped.find('\\') == npos && escaped.find('\r') == npos) return escaped;
  std::string text;
  for (std::size_t at = 0; at < escaped.size(); ++at) {
    const bool is_escaped = escaped[at] == '\\';
    if (is_escaped && ++at == escaped.size()) break;
    const char c = escaped[at];
    if (c != '\n' && c != '\r') {
      text += c;
      continue;
    }
    if (escaped[at + 1] == (c == '\n' ? '\r' : '\n')) ++at;
    if (!is_escaped) text += '\n';
  }
  return text;
}

}  // namespace hoshi::detail::io
