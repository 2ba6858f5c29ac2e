// The searches that propose candidate cases. judge() classifies each candidate.
#pragma once

#include <functional>

#include "core/random.hpp"
#include "ko/move_sequence.hpp"

namespace hoshi::detail::ko {

using LineSink = std::function<void(MoveSequence)>;

/// The largest board, in points, that is searched exhaustively.
inline constexpr int max_exhaustive_points = 9;

/// How many moves deep that search goes.
int exhaustive_depth(BoardSize size);

/// Every line of up to exhaustive_depth() moves from a legal position whose last stone is the first
/// to restore it, up to symmetry and colour. The search comes in `parts`, and this runs one.
void search_exhaustively(BoardSize size, int part, int parts, const LineSink& sink);

/// Plays one random game in a small part of the board, favouring captures and self-ataris, and
/// proposes a few of the repetitions, suicides and near-kos that it meets.
void walk_with_captures(BoardSize size, Random& random, const LineSink& sink);

/// Packs kos onto the board and takes them at random without repeating a board, which gives cycles
/// of hundreds of moves. Proposes a few of the captures that would repeat one.
void walk_through_kos(BoardSize size, Random& random, const LineSink& sink);

/// Cycle lengths in five classes, divided at the lengths to which programs tend to limit their
/// history.
constexpr int length_band(int cycle_length) {
  return (cycle_length > 8) + (cycle_length > 16) + (cycle_length > 32) + (cycle_length > 100);
}

}  // namespace hoshi::detail::ko
