// A playout policy that plays roughly like a Go player: see docs/reference/dead-stones.md.
#pragma once

#include <functional>
#include <optional>

#include "core/random.hpp"
#include "life/playouts/pattern_board.hpp"

namespace hoshi::detail::life {

/// Whether a move on an empty point is legal under the simple ko and does not plainly hurt the
/// mover, by filling an eye, by a self-atari that kills nothing, or by giving up a seki.
bool is_sensible(const PatternBoard& position, Color color, Point point);

/// A sensible answer to the last move, or else a random sensible move; nothing if there is none.
std::optional<Point> choose_move(const PatternBoard& position, Color color, Random& random);

struct PlayedOut {
  /// The number of moves, passes included.
  int moves = 0;
  /// The points where each colour played before the other did.
  Stones first;
};

using Choose = std::function<std::optional<Point>(Color)>;

/// Plays `choose(color)` for both sides until both pass, or a cycle has gone on too long.
PlayedOut play_out(PatternBoard& position, Color to_move, const Choose& choose);
/// Plays a position out with the moves of choose_move().
PlayedOut play_out(PatternBoard& position, Color to_move, Random& random);

}  // namespace hoshi::detail::life
