// The handicap for two ranks on 19×19. docs/reference/handicaps.md has the tables.
#pragma once

#include <cstdint>
#include <string_view>

#include "hoshi/rank.hpp"

namespace hoshi {

enum class Pairing : std::uint8_t {
  even,
  no_komi,
  stones,
  too_wide,  ///< Best avoided; nine stones if it must be played.
};

/// "even", "no-komi", "stones" or "too-wide".
std::string_view name(Pairing pairing);

/// What a player of 25k to 21k gets where the table gives a handicap.
enum class Novices : std::uint8_t { by_table, three_stones };

struct Advice {
  Pairing pairing = Pairing::even;
  int handicap = 0;           ///< As everywhere: 0 for even, 1 for no komi, then stones.
  bool extrapolated = false;  ///< The tables omit this pair.

  friend bool operator==(const Advice&, const Advice&) = default;
};

/// The ranks may come in either order. The weaker player takes Black.
Advice advise_handicap(Rank a, Rank b, Novices novices = Novices::by_table);

}  // namespace hoshi
