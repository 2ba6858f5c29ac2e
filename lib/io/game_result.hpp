// Reads the result of a game, as SGF spells it or in English, Chinese, Japanese or Korean words.
#pragma once

#include <optional>
#include <string_view>

#include "hoshi/record.hpp"

namespace hoshi::detail::io {

struct GameResult {
  ResultKind kind = ResultKind::unknown;
  std::optional<Color> winner;
  std::optional<double> score;  ///< Black's lead in points, if it was counted.
  bool in_stones = false;       ///< The margin was in stones, of two points each.

  /// Whether the game ended before a count.
  bool is_uncounted() const { return kind > ResultKind::counted; }
};

/// A number is a margin only after a word such as "by" or before a unit such as "目".
GameResult parse_game_result(std::string_view text);

/// Whether a result, as UTF-8, has lost its meaning to a wrong charset.
bool is_garbled_result(std::string_view text);

}  // namespace hoshi::detail::io
