#pragma once

#include <cstdint>
#include <string_view>

#include "hoshi/color.hpp"
#include "hoshi/point.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

/// Where handicap stones go.
enum class Placement : std::uint8_t {
  gtp,       ///< The star points, as the GTP 2 specification orders them.
  chinese,   ///< The same, but the third of three stones takes the centre where there is one.
  japanese,  ///< As `gtp`, but the third of three stones is in the lower right: Q4 on 19×19.
  free,      ///< Any distinct points.
};

std::string_view name(Placement placement);
Result<Placement> parse_placement(std::string_view text);

/// Handicaps used in turn: game k has `first + k % (last - first + 1)`.
struct HandicapRange {
  int first = 0;
  int last = first;
};

/// Reads "4" or "2-9".
Result<HandicapRange> parse_handicaps(std::string_view text);

/// The largest handicap that a placement allows on a board. It is at least 1, the no-komi game.
int max_handicap(BoardSize size, Placement placement);

/// Black's stones for a handicap: none for 0 and 1. Free placement draws them uniformly, as a
/// function of `seed`.
Result<PointSet> handicap_stones(BoardSize size, int handicap, Placement placement = Placement::gtp,
                                 std::uint64_t seed = 1);

/// White after handicap stones, otherwise Black.
constexpr Color first_to_move(int handicap) { return handicap >= 2 ? Color::white : Color::black; }

}  // namespace hoshi
