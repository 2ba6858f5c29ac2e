// The syntax of SGF, which knows nothing of Go. It works on bytes in any charset that extends
// ASCII, so that the games of one collection may differ in theirs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/result.hpp"

namespace hoshi::detail::io {

inline constexpr std::size_t max_sgf_game_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_sgf_values = 2'000'000;  ///< The limit is for one main line.
inline constexpr int max_sgf_nesting = 1'000'000;

/// A place in a text, from 1. Columns count characters of UTF-8.
struct Location {
  std::uint64_t line = 1;
  std::uint64_t column = 1;

  /// Returns the location at the end of `text`, which begins here.
  Location after(std::string_view text) const;
  Error error(std::string_view problem, ErrorKind kind = ErrorKind::malformed_input) const;
};

/// The capital letters of a property's name as a number: FF[3]'s "AddBlack" is "AB".
constexpr std::uint64_t sgf_id(std::string_view capitals) {
  std::uint64_t id = 0;
  for (const char c : capitals) id = id << 8 | static_cast<unsigned char>(c);
  return id;
}

/// What stands between one pair of brackets, as a range of the game's bytes.
struct SgfValue {
  std::uint64_t id;
  std::uint32_t node;  ///< 0 for the root.
  std::uint32_t begin;
  std::uint32_t end;
};

/// One game tree, without its variations.
struct SgfTree {
  std::string bytes;
  Location start;
  std::string charset;           ///< The charset of `bytes`; if empty, CA decides.
  std::vector<SgfValue> values;  ///< The main line's values, in order.

  std::string_view raw(const SgfValue& value) const {
    return {bytes.data() + value.begin, value.end - value.begin};
  }
  Error error_at(const SgfValue& value, std::string_view problem,
                 ErrorKind kind = ErrorKind::malformed_input) const;
};

/// How far a scan got.
struct SgfScan {
  std::size_t end = 0;     ///< Just past the game, or where the problem is.
  std::string problem;     ///< Empty for a whole game.
  bool cut_short = false;  ///< The problem is that the text ended.
  ErrorKind kind = ErrorKind::malformed_input;
  bool at_next_game = false;  ///< The problem is that another game begins at `end`.
};

/// Where the first game begins, among any other text; npos if none does. After a broken game, only
/// one that opens with a root property such as GM can be told from a variation.
std::size_t find_sgf_game(std::string_view text, bool after_broken_game);

/// Scans the game that `text` begins with, filling in the tree's values.
SgfScan scan_sgf_game(std::string_view text, SgfTree& tree);

/// A value as text in UTF-8, without escapes, soft line breaks and tabs.
std::string sgf_text(std::string_view raw, const std::string& charset);

}  // namespace hoshi::detail::io
