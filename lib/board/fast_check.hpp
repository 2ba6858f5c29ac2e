// A quick test that accepts most legal records without building a Game.
#pragma once

#include "hoshi/record.hpp"

namespace hoshi::detail::board {

/// Whether a record is legal under every ko rule for the simplest of reasons: each stone lands on
/// an empty point, no suicide breaks `suicide`, and no hash of the board comes twice. Nearly every
/// game is, and this shows it several times as fast as a Game. False proves nothing.
bool passes_fast_check(const Record& record, SuicideRule suicide);

}  // namespace hoshi::detail::board
