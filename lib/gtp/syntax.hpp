// The syntax of the Go Text Protocol, version 2, for both ends of a conversation.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/move.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/result.hpp"

namespace hoshi::detail::gtp {

/// The most bytes that one command or one response may have.
inline constexpr std::size_t max_gtp_message = 1 << 20;

struct GtpCommand {
  std::string id;  ///< Digits, or empty.
  std::string name;
  std::vector<std::string> arguments;
};

struct GtpResponse {
  bool success = true;
  std::string text;

  friend bool operator==(const GtpResponse&, const GtpResponse&) = default;
};

/// The command on a line, or nothing if it holds only blanks and a comment.
std::optional<GtpCommand> parse_gtp_command(std::string_view line);

/// The response as it is sent. Empty lines in its text are dropped, since one would end it.
std::string write_gtp_response(std::string_view id, const GtpResponse& response);

/// Cuts an engine's output into responses, however it arrives in pieces.
///
/// Lines between responses that start with neither "=" nor "?" are skipped: real engines print
/// banners and logs there.
class GtpResponseReader {
 public:
  void feed(std::string_view bytes);

  /// The next whole response, without its id.
  std::optional<GtpResponse> next();

  /// Whether a response has begun that next() has not returned yet.
  bool is_inside_response() const { return current_.has_value(); }
  const std::string& last_skipped_line() const { return skipped_; }

 private:
  std::string unread_;
  std::size_t position_ = 0;
  std::optional<GtpResponse> current_;
  std::string skipped_;
};

/// Reads "b", "black", "w" or "white", in either case.
Result<Color> parse_gtp_color(std::string_view text);
/// Reads a point of the board, or "pass".
Result<Move> parse_gtp_move(Color color, std::string_view vertex, BoardSize size);

/// "Q16" or "pass".
std::string gtp_vertex(const Move& move, BoardSize size);
/// "D16 Q16 D4", in reading order.
std::string gtp_vertices(const PointSet& points, BoardSize size);

}  // namespace hoshi::detail::gtp
