// A start position with moves, and the transformations that searches and shrinking apply to it.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "hoshi/move.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/symmetry.hpp"

namespace hoshi::detail::ko {

/// A start and the moves from it. The last move is the one to judge.
struct MoveSequence {
  BoardSize size;
  Stones setup;
  Color to_move = Color::black;  ///< At the start.
  std::vector<Move> moves;

  bool has_setup() const { return setup != Stones{}; }
  /// Whether two passes in a row occur. Some programs allow no move after them.
  bool has_two_passes() const;

  friend bool operator==(const MoveSequence&, const MoveSequence&) = default;
};

/// The line with the position after its first `count` moves as the setup. The line must be one
/// that judge() accepts.
MoveSequence restarted(const MoveSequence& line, std::size_t count);

/// The line from the empty board: the setup is played out by alternate moves, Black first, and a
/// player who has fewer stones passes. None of these moves captures, so every rule allows them.
MoveSequence played_out(const MoveSequence& line);

/// The variants of a line are its images under each Symmetry, and then those with the colours
/// swapped.
inline constexpr int variant_count = 2 * Symmetry::count;
MoveSequence variant_of(const MoveSequence& line, int variant);
inline MoveSequence with_colors_swapped(const MoveSequence& line) {
  return variant_of(line, Symmetry::count);
}

/// The part of the line in a window of `size` whose top left point is `corner`. Setup stones
/// outside it are dropped; a move outside it leaves no line.
std::optional<MoveSequence> cropped(const MoveSequence& line, Point corner, BoardSize size);

}  // namespace hoshi::detail::ko
