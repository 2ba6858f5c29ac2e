// A minimax search of one region of neutral points, by territory counting. A player whose stones
// are threatened must defend them. Otherwise the moves are the neutral points that are safe to
// fill.
#pragma once

#include <optional>
#include <vector>

#include "hoshi/move.hpp"
#include "life/endgame.hpp"

namespace hoshi::detail::life {

struct RegionLine {
  int lead = 0;             ///< Black's lead at the end of the line.
  bool is_forcing = false;  ///< The first move must be answered.
  std::vector<Move> moves;  ///< Passes are left out.
};

/// The best play that a fixed effort finds.
RegionLine best_line(const Endgame& position, const PointSet& region, Color first);

/// The answer to a threat at `focus` that leaves the best play in `region`; empty if there is none.
std::optional<Point> best_defence(const Endgame& position, const PointSet& region, Color color,
                                  const PointSet& focus);

}  // namespace hoshi::detail::life
