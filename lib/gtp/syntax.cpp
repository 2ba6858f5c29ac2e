#include "gtp/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::gtp {
namespace {

constexpr std::string_view digits = "0123456789";

/// What both ends do to what they read: no control characters, and spaces for tabs.
std::string without_controls(std::string_view line) {
  std::string clean;
  for (const char c : line) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\t') clean += ' ';
    if (byte >= 0x20 && byte != 0x7f) clean += c;
  }
  return clean;
}

/// Section 3.1 of the specification: a command may also have a comment.
std::string preprocess(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return without_controls(line.substr(0, line.find('#')));
}

}  // namespace

std::optional<GtpCommand> parse_gtp_command(std::string_view line) {
  const std::string clean = preprocess(line);
  std::vector<std::string_view> words = split(clean, ' ');
  std::erase(words, "");
  if (words.empty()) return std::nullopt;

  GtpCommand command;
  auto word = words.begin();
  if (word->find_first_not_of(digits) == std::string_view::npos) command.id = *word++;
  if (word != words.end()) command.name = *word++;
  command.arguments.assign(word, words.end());
  return command;
}

std::string write_gtp_response(std::string_view id, const GtpResponse& response) {
  std::string sent = fmt::format("{}{} ", response.success ? '=' : '?', id);
  for (const char c : response.text) {
    // A line that the reader would strip to nothing must not be sent either.
    if (c == '\n' ? sent.back() != '\n' : !without_controls({&c, 1}).empty()) sent += c;
  }
  return sent + (sent.back() == '\n' ? "\n" : "\n\n");
}

void GtpResponseReader::feed(std::string_view bytes) {
  unread_.erase(0, std::exchange(position_, 0));
  unread_ += bytes;
}

std::optional<GtpResponse> GtpResponseReader::next() {
  for (std::size_t end = 0; (end = unread_.find('\n', position_)) != std::string::npos;) {
    const std::string whole =
        without_controls(std::string_view(unread_).substr(position_, end - position_));
    std::string_view line = trim(whole);
    position_ = end + 1;
    if (current_) {
      if (whole.empty()) return std::exchange(current_, std::nullopt);
      if (line.empty()) continue;
      if (!current_->text.empty()) current_->text += '\n';
      current_->text += line;
    } else if (!line.starts_with("==") && (line.starts_with('=') || line.starts_with('?'))) {
      const bool success = line.front() == '=';
      line.remove_prefix(std::min(line.find_first_not_of(digits, 1), line.size()));
      current_ = {success, std::string(trim(line))};
    } else if (!line.empty()) {
      skipped_ = line;
    }
  }
  return std::nullopt;
}

Result<Color> parse_gtp_color(std::string_view text) {
  const std::string lower = ascii_lower(text);
  if (lower == "b" || lower == "black") return Color::black;
  if (lower == "w" || lower == "white") return Color::white;
  return Error{fmt::format("invalid colour {}: use black, white, b or w", quote(text))};
}

Result<Move> parse_gtp_move(Color color, std::string_view vertex, BoardSize size) {
  if (ascii_lower(vertex) == "pass") return Move::pass(color);
  const Result<Point> point = parse_point(vertex, size);
  if (!point) return point.error();
  return Move{color, *point};
}

std::string gtp_vertex(const Move& move, BoardSize size) {
  return move.point ? to_string(*move.point, size) : "pass";
}

std::string gtp_vertices(const PointSet& points, BoardSize size) {
  std::string list;
  for (const Point point : points) {
    if (!list.empty()) list += ' ';
    list += to_string(point, size);
  }
  return list;
}

}  // namespace hoshi::detail::gtp
