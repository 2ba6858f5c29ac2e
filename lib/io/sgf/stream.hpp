#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/charset.hpp"
#include "io/sgf/syntax.hpp"

namespace hoshi::detail::io {

/// The games of a file of any length, one at a time, in as much memory as the largest needs.
class SgfStream {
 public:
  static constexpr std::size_t default_chunk = std::size_t{1} << 16;

  /// `bytes` must outlive the stream. They are taken `chunk` or more at a time.
  explicit SgfStream(std::string_view bytes, std::size_t chunk = default_chunk)
      : unread_(bytes), chunk_(chunk) {}
  /// A file, or standard input for "-".
  static Result<SgfStream> open(const std::string& path);

  /// The next game or error, and nothing at the end. A file without a game gives an error.
  std::optional<Result<SgfTree>> next();

  /// The number, from 1, of the game that next() gave last; 0 for an error of the whole file.
  std::uint64_t game() const { return game_; }
  /// Whether next() has anything left to give.
  bool has_more();

 private:
  std::string_view window() const { return std::string_view(buffer_).substr(used_); }
  void consume(std::size_t length);
  std::string read(std::size_t length);
  void refill();
  void give_up(Error error);
  bool seek_game();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
  std::string_view unread_;
  std::size_t chunk_;
  std::optional<Decoder> wide_decoder_;

  std::string buffer_;
  std::size_t used_ = 0;
  Location location_;  // Of the window.
  bool begun_ = false;
  bool input_ended_ = false;
  bool after_broken_game_ = false;
  std::optional<Error> failure_;  // Of the whole file, still to be reported.
  std::uint64_t game_ = 0;
};

}  // namespace hoshi::detail::io
