// The learned numbers of the tactical policy, as the tables that a kernel looks them up in. Like
// kernels.hpp, it holds no inline function. docs/playouts.md defines the policy.
#pragma once

#include <cstdint>

namespace hoshi::kernels {

/// What a draw can choose: a class of points, or one of the eight points round the last move.
namespace choice {
enum : int {
  escape,    ///< The liberty of a chain that the last move put in atari.
  extend,    ///< A liberty of a chain that it left with two.
  attack,    ///< A liberty of the last move's own chain, if that has one or two.
  capture,   ///< Any capture.
  anywhere,  ///< Any open point.
  class_count,
  count = class_count + 8,  ///< The eight follow in reading order.
};
}  // namespace choice

/// The bits of a context, which tells what classes have an open point.
namespace context {
enum : int {
  escape = 1,
  extend = 2,
  capture = 4,
  counter_capture = 8,  ///< A chain put in atari touches an enemy chain in atari.
  attack = 16,          ///< Times the number of liberties, 1 or 2.
  count = 48,
};
}  // namespace context

struct TacticalWeights {
  static constexpr int max_score = 88;

  /// The weight of a score, which doubles with every four points.
  std::uint32_t weight_of[max_score + 1];
  /// The running totals of the classes' weights.
  std::uint32_t class_totals[context::count][choice::class_count];

  /// A point beside the last move scores the sum of two entries. The first goes by its eight
  /// neighbours in reading order: the low byte has a bit for each enemy stone or edge, and the high
  /// byte for each stone.
  std::uint8_t shape_scores[1 << 16];
  /// The second goes by which of the eight points it is, and by its four sides in reading order.
  /// They give three groups of four bits, from the lowest: an enemy stone or the edge; a stone with
  /// one liberty or more than two; a stone with one or two.
  std::uint8_t liberty_scores[8][1 << 12];

  /// How often in 256 a stone that captures nothing is drawn again: by the choice, its liberties
  /// (1, 2 or more, from index 0), and whether it joins a chain.
  std::uint8_t redraw[choice::count][3][2];
};

/// A self-atari of more stones than this is never played, unless it captures.
inline constexpr int largest_sacrifice = 5;

}  // namespace hoshi::kernels
