#include "io/sgf/stream.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace hoshi::detail::io {
namespace {

/// The scanner looks a little way ahead, so nothing this near the end of the window is final.
constexpr std::size_t margin = 4096;

}  // namespace

std::optional<Result<SgfTree>> SgfStream::next() {
  SgfTree tree;
  while (seek_game()) {
    tree.values.reserve(512);
    const std::string_view text = window().substr(0, max_sgf_game_bytes);
    const SgfScan scan = scan_sgf_game(text, tree);
    if (scan.cut_short && text.size() == max_sgf_game_bytes) {
      fail(location_.error(fmt::format("this game is larger than {} MiB, or is never closed",
                                       max_sgf_game_bytes >> 20),
                           ErrorKind::limit_exceeded));
    } else if (!input_ended_ && (scan.cut_short || scan.end + margin > window().size())) {
      refill();
    } else {
      ++game_;
      tree.start = location_;
      tree.charset = wide_decoder_ ? "UTF-8" : charset_;
      tree.bytes = text.substr(0, scan.end);
      consume(scan.end);
      after_broken_game_ = !scan.problem.empty() && !scan.at_next_game;
      if (scan.problem.empty()) return tree;
      Error error = location_.error(scan.problem, scan.kind);
      if (scan.cut_short) consume(window().size());
      return error;
    }
  }
  if (!failure_) return std::nullopt;
  game_ = 0;
  return *std::exchange(failure_, std::nullopt);
}

bool SgfStream::has_more() { return seek_game() || failure_; }

/// Moves the window to the start of the next game, if there is one.
bool SgfStream::seek_game() {
  for (std::size_t skipped = 0; !input_ended_ || !window().empty();) {
    const std::string_view text = window();
    const std::size_t found = find_sgf_game(text, after_broken_game_);
    std::size_t settled = input_ended_ ? text.size() : text.size() - std::min(text.size(), margin);
    if (found < settled) {
      consume(found);
      return true;
    }
    if (!input_ended_ && settled > 0 && text[settled - 1] == '\r') --settled;  // Half a line end.
    consume(settled);
    skipped += settled;
    if (skipped > max_sgf_game_bytes) {
      fail({fmt::format("not SGF: no game begins within {} MiB", max_sgf_game_bytes >> 20),
            ErrorKind::limit_exceeded});
    } else if (!input_ended_) {
      refill();
    } else if (game_ == 0) {
      fail(
          Location().error("not SGF: no game begins with '(;'; for UTF-16 without a byte-order "
                           "mark, give the `charset`"));
    }
  }
  return false;
}

void SgfStream::consume(std::size_t length) {
  location_ = location_.after(window().substr(0, length));
  used_ += length;
}

/// At least doubles the window, so that scanning a long game again and again takes linear time.
void SgfStream::refill() {
  buffer_.erase(0, std::exchange(used_, 0));
  const bool first = !std::exchange(begun_, true);
  const std::size_t room = max_sgf_game_bytes - std::min(buffer_.size(), max_sgf_game_bytes);
  const std::size_t length = std::max(chunk_, std::min(buffer_.size(), room));
  const Result<std::string> block = input_.read(length);
  if (!block) return fail(block.error());
  const std::string& bytes = *block;
  input_ended_ = bytes.size() < length;
  if (first) {
    if (bytes.empty()) return fail({"the file is empty", ErrorKind::malformed_input});
    if (is_archive(bytes))
      return fail({"this is a compressed file: unpack it first", ErrorKind::unsupported});
    const Result<std::string> charset = parse_charset(charset_of_bom(bytes).value_or(charset_));
    if (!charset) return fail(charset.error());
    charset_ = *charset;
    if (code_unit_size(charset_) > 1) wide_decoder_.emplace(charset_);
  }
  if (wide_decoder_) {
    wide_decoder_->decode(bytes, input_ended_, buffer_);
  } else {
    buffer_ += bytes;
  }
  if (constexpr std::string_view mark = "\uFEFF"; first && buffer_.starts_with(mark)) {
    used_ = mark.size();
    if (input_ended_ && window().empty()) fail({"the file is empty", ErrorKind::malformed_input});
  }
}

void SgfStream::fail(Error error) {
  failure_ = std::move(error);
  input_ended_ = true;
  buffer_.clear();
  used_ = 0;
}

}  // namespace hoshi::detail::io
