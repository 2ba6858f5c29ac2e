// The past of a position as KataGo's inputs show it.
#pragma once

#include <optional>

#include "hoshi/point.hpp"
#include "hoshi/rules.hpp"
#include "hoshi_kernels/kernels.hpp"

namespace hoshi::detail::batch {

inline constexpr int recent_move_count = 5;

struct ShownHistory {
  int moves;  ///< How many of the last moves are shown, up to `recent_move_count`.
  bool pass_ends_game;
};

ShownHistory shown_history(const kernels::HistoryEntry& entry, const Rules& rules);

/// Returns who made the first pass, in a time that grows with the length of the game.
std::optional<kernels::Side> first_to_pass(const kernels::HistoryEntry& entry);

/// Returns the point of the move that led to an entry, which must have a previous one. A pass and
/// the suicide of a single stone leave no trace, and have none.
std::optional<Point> last_move(const kernels::HistoryEntry& entry, BoardSize size);

/// Returns where the move that led to an entry took a ko, if it did.
std::optional<Point> ko_after(const kernels::HistoryEntry& entry, BoardSize size);

}  // namespace hoshi::detail::batch
