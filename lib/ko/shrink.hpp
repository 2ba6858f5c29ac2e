// Test-case reduction for move sequences, in the manner of delta debugging.
#pragma once

#include <functional>

#include "ko/case.hpp"

namespace hoshi::detail::ko {

struct ShrinkOptions {
  /// Whether the result may have setup stones. If not, it is played out from the empty board.
  bool allow_setup = false;
  /// No side of the board is cut below this, so max_side keeps the size. A square stays square.
  int smallest_side = max_side;
  /// How many of the last moves to leave alone, which saves time if `predicate` needs them all.
  int fixed_moves = 1;
};

/// The smallest case found for which `predicate` holds, or else `start`, of which it is not asked.
///
/// It drops the prefix, stones, moves and lines of the board until no single such step is kept.
/// `predicate` gets judged cases, playable under some rule but maybe not under the caller's; one
/// that is out of time can refuse them all. Alternate moves stay so, and two passes in a row appear
/// only if `start` has them.
JudgedCase shrink(const JudgedCase& start, const std::function<bool(const JudgedCase&)>& predicate,
                  const ShrinkOptions& options = {});

}  // namespace hoshi::detail::ko
