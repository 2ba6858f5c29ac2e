// The learned numbers of the tactical policy, as the tables that a kernel looks them up in. Like
// kernels.hpp, it holds no inline function. docs/reference/playouts.md defines the policy.
#pragma once

#include <cstdint>

namespace hoshi::kernels {

/// What a draw can choose: a class of points, or one of the eight points round the last move.
namespace choice {
enum : int {
  escape,    ///< The liberty of a chain that the last move put in atari.
  capture,   ///< The liberty of an enemy chain in atari: the last move's, or one beside those.
  anywhere,  ///< Any open point.
  class_count,
  count = class_count + 8,  ///< The eight follow in reading order.
};
}  // namespace choice

/// The bits of a context, which decides the weights of the classes.
namespace context {
enum : int {
  escape = 1,           ///< The last move put a chain in atari.
  counter_capture = 2,  ///< A chain that the last move put in atari touches an enemy in atari.
  last_in_atari = 4,    ///< The last move's own chain is in atari.
  count = 8,
};
}  // namespace context

/// A self-atari of more stones than this is never played, unless it captures.
inline constexpr int largest_sacrifice = 5;

struct TacticalWeights {
  static constexpr int max_score = 88;

  /// The liberty score of an eye or a suicide.
  static constexpr int closed = max_score + 1;

  /// The weight of a score, which doubles with every four points, and is 0 from `closed` on.
  std::uint32_t weight_of[closed + max_score];
  /// The running totals of the classes' weights.
  std::uint32_t class_totals[context::count][choice::class_count];

  /// A point beside the last move scores the sum of two entries. The first goes by its four sides
  /// and then its four diagonals, each in reading order: the low byte has a bit for each enemy
  /// stone or edge, and the high byte for each stone.
  std::uint8_t shape_scores[1 << 16];
  /// The second goes by which of the eight points it is, and by its four sides. They give three
  /// groups of four bits, from the lowest: a stone with one liberty or more than two; a stone with
  /// one or two; an enemy stone or the edge.
  std::uint8_t liberty_scores[8][1 << 12];

  /// How often in 256 a self-atari that captures nothing is drawn again, by the choice and by its
  /// number of stones less one.
  std::uint8_t redraw[choice::count][largest_sacrifice];
};

}  // namespace hoshi::kernels
