// The terms of the tactical policy and its learned numbers. Like kernels.hpp, it holds no inline
// function. docs/reference/tactical-policy.md defines the policy.
#pragma once

#include <cstdint>

namespace hoshi::kernels {

/// What a draw can choose. The first eight are the neighbours of the last move.
namespace choice {
enum : int {
  neighbour_count = 8,
  escape = 8,       ///< The liberty of the chain that the last move put in atari.
  capture,          ///< The liberty of the last move's own chain, if that is in atari.
  counter_capture,  ///< The liberty of another chain in atari that touches the escaping one.
  anywhere,         ///< Any point that is awake.
  count,
};
}  // namespace choice

/// A step across the board, to the right and down.
struct Step {
  int x;
  int y;
};

/// A shape is the seven cells round a neighbour of the last move, other than that move.
inline constexpr int shape_cells = 7;
inline constexpr int shape_pairs = shape_cells * (shape_cells - 1) / 2;

/// A neighbour and its shape, as steps from the last move.
struct Neighbour {
  Step point;
  Step shape[shape_cells];
};

/// The four sides clockwise from the north, and then the four corners from the north-east.
inline constexpr Neighbour neighbour_steps[choice::neighbour_count] = {
    {{0, -1}, {{1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, -2}, {-1, -2}, {0, -2}}},
    {{1, 0}, {{0, 1}, {0, -1}, {1, 1}, {1, -1}, {2, 1}, {2, -1}, {2, 0}}},
    {{0, 1}, {{-1, 0}, {1, 0}, {-1, 1}, {1, 1}, {-1, 2}, {1, 2}, {0, 2}}},
    {{-1, 0}, {{0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {-2, -1}, {-2, 1}, {-2, 0}}},
    {{1, -1}, {{0, -1}, {1, 0}, {1, -2}, {2, -1}, {0, -2}, {2, 0}, {2, -2}}},
    {{1, 1}, {{1, 0}, {0, 1}, {2, 1}, {1, 2}, {2, 0}, {0, 2}, {2, 2}}},
    {{-1, 1}, {{0, 1}, {-1, 0}, {-1, 2}, {-2, 1}, {0, 2}, {-2, 0}, {-2, 2}}},
    {{-1, -1}, {{-1, 0}, {0, -1}, {-2, -1}, {-1, -2}, {-2, 0}, {0, -2}, {-2, -2}}},
};

/// A context is the sum of these. It says what the last move did.
namespace context {
enum : int {
  self_atari = 1,  ///< It left its own chain in atari, and captured nothing.
  per_stone = 2,   ///< For each stone of the chain that it put in atari, up to three.
  captured = 8,
};
}  // namespace context

/// A self-atari of more stones than this is never played, unless it captures.
inline constexpr int largest_sacrifice = 5;

/// What a stone would do: the first of these that holds. Kinds 1 to 5 are self-ataris of so many
/// stones, and 6 to 10 the same with an atari on the opponent. A chain is *roomy* if it has more
/// than two pseudo-liberties.
namespace kind {
enum : int {
  captures = 0,
  saves_cramped = 13,  ///< It brings a chain out of atari.
  saves_roomy = 14,
  gives_atari = 12,
  quiet_cramped = 15,
  quiet_roomy = 11,
};
}  // namespace kind

/// The rows of TacticalWeights::acceptance. The first four go by the choice, and have a column for
/// each kind. A `quiet_roomy` stone that was drawn from anywhere takes one of the last two instead,
/// in column 4 × own sides + enemy sides.
namespace acceptance_row {
enum : int { neighbour, escape, capture, anywhere, quiet_inside, quiet_on_edge, count };
}  // namespace acceptance_row

/// The score of a choice that is not there.
inline constexpr int no_score = -128;
/// `anywhere` scores at least this, so that `no_score` always has no weight.
inline constexpr int least_score_of_anywhere = -64;

/// A choice's weight, by a quarter of how far its score lies below the top. Beyond it is 0.
inline constexpr std::uint8_t choice_weights[16] = {255, 180, 128, 90, 64, 45, 32, 23,
                                                    16,  11,  8,   6,  4,  3,  2,  1};
/// The top is this much above the best score, and at most 127.
inline constexpr int top_margin = 2;

/// Each row of 16 bytes is the table of one byte shuffle.
struct alignas(16) TacticalWeights {
  /// For a side and for a corner, and for each pair of a shape's cells (i, j < i) in order: its
  /// score by 4 × state i + state j. The states are empty, own, enemy and off the board.
  std::int8_t pair_scores[2][shape_pairs][16];
  /// For the choices from `escape` on, by the context.
  std::int8_t context_scores[choice::count - choice::escape][16];
  /// One less than the chance in 256 that a drawn point is played.
  std::uint8_t acceptance[acceptance_row::count][16];

  /// The sums of `pair_scores`, for a game that is played alone. It goes by the mover, by side or
  /// corner, and by two bits for each cell from the lowest: empty, black, white or off the board.
  std::int8_t shape_scores[2][2][1 << 2 * shape_cells];
};

}  // namespace hoshi::kernels
