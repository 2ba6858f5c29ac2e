// Replaying a record up to its first illegal move.
#pragma once

#include "hoshi/record.hpp"

namespace hoshi::detail::board {

/// The stones that an edit makes of those `before` it.
Stones edited(const Stones& before, const Edit& edit);

/// A record played as far as the rules allow.
struct Replay {
  Game game;
  int played = 0;                    ///< Moves of the record, before the last edit too.
  Verdict verdict = Verdict::legal;  ///< On the next move, if that stopped it.
};

/// Stops after `moves` moves, which the record must have, or before the first illegal one.
/// Fails only for stones that cannot be set up.
Result<Replay> replay_while_legal(const Record& record, const Rules& rules, int moves);

}  // namespace hoshi::detail::board
