// Splits a file of SGF into its game trees.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "io/charset.hpp"
#include "io/input.hpp"
#include "io/sgf/syntax.hpp"

namespace hoshi::detail::io {

/// The games of a file of any length, one at a time, in as much memory as the largest needs.
class SgfStream {
 public:
  static constexpr std::size_t default_chunk = std::size_t{1} << 16;

  /// The stream reads `chunk` bytes or more at a time. A `charset`, from parse_charset(), overrules
  /// CA, and a byte-order mark overrules both.
  SgfStream(Input input, std::string charset, std::size_t chunk = default_chunk)
      : input_(std::move(input)), chunk_(chunk), charset_(std::move(charset)) {}

  /// The next game or error, and nothing at the end. A file without a game gives an error.
  std::optional<Result<SgfTree>> next();

  /// The number, from 1, of the game that next() gave last; 0 for an error of the whole file.
  std::uint64_t game() const { return game_; }
  /// Whether next() has anything left to give.
  bool has_more();
  /// An error of the whole file that next() is still to give.
  const std::optional<Error>& failure() const { return failure_; }

 private:
  std::string_view window() const { return std::string_view(buffer_).substr(used_); }
  void consume(std::size_t length);
  void refill();
  void fail(Error error);
  bool seek_game();

  Input input_;
  std::size_t chunk_;
  std::string charset_;
  std::optional<Decoder> wide_decoder_;

  std::string buffer_;
  std::size_t used_ = 0;
  Location location_;  // Where the window begins.
  bool begun_ = false;
  bool input_ended_ = false;
  bool after_broken_game_ = false;
  std::optional<Error> failure_;
  std::uint64_t game_ = 0;
};

}  // namespace hoshi::detail::io
