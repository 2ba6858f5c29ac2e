// The contract of the stepping kernels: games that advance by one chosen move at a time, with
// exact masks. Like kernels.hpp, it holds no inline function.
//
// An action is row × columns + column, or the number of points for a pass. The players alternate.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hoshi_kernels/kernels.hpp"

namespace hoshi::kernels {

enum class Suicide : std::uint8_t { forbidden, multi_stone, any };

struct StepSettings {
  Shape shape;
  Ko ko;
  Suicide suicide;
  int max_moves;    ///< No game is stepped more often than this after its start.
  bool bottom_up;   ///< Whether actions, masks and observations count rows from the bottom.
  bool keeps_past;  ///< Whether observations may ask for `own` and `other`.
  // Only TreePositions follow these two.
  bool allows_ko_retake;      ///< Whether only superko can forbid retaking a ko at once.
  bool repetition_ends_game;  ///< Whether a stone that superko would forbid is legal instead.
};

inline constexpr std::size_t games_alignment = 64;

/// Some games in the caller's memory, whose contents only the back end that starts them knows.
struct Games {
  StepSettings settings;
  std::size_t count;
  void* memory;  ///< Of StepTable::bytes(), aligned to `games_alignment`.
};

/// The games from `first` on. An array that goes with a range begins at game `first`.
struct GameRange {
  std::size_t first;
  std::size_t count;
};

/// The action that leaves a game as it is.
inline constexpr std::int32_t no_action = -1;

inline constexpr int positions_kept = 8;
inline constexpr int liberties_told_apart = 3;

/// One plane of an observation, for the player to move.
struct Channel {
  enum class Shows : std::uint8_t {
    own,    ///< The mover's stones `n` moves ago, below `positions_kept`; none before the start.
    other,  ///< The opponent's stones `n` moves ago.
    black_stones,
    white_stones,
    empty,
    own_liberties,    ///< The mover's chains with exactly `n` liberties.
    other_liberties,  ///< The opponent's chains with exactly `n` liberties.
    banned,           ///< Where only ko or superko forbids a stone.
    black_to_move,
    white_to_move,
    after_pass,
    ones,
  };

  Shows shows;
  std::uint8_t n;
};

/// How the zeros and ones of an observation lie in memory.
enum class Packing : std::uint8_t {
  planes_of_bytes,
  planes_of_floats,  ///< Not for `own` and `other`.
  /// Point by point. Only for 17 channels: `own` and `other` at each age, then a player to move.
  points_of_bytes,
};

struct ObservationFormat {
  const Channel* channels;
  int channel_count;
  Packing packing;
};

struct Snapshot {
  Planes stones;
  int prisoners[2];  ///< The opponent's stones that have left the board.
};

/// One moment of a game as a value, for a tree of games that share their past. Its planes count
/// rows from the top.
struct TreePosition {
  HistoryEntry entry;
  Planes ever_occupied;
  Vertex ko;
  int prisoners[2];
  bool ended_by_repetition;
  // The kernels derive the rest from the fields above.
  Plane at_most[liberties_told_apart];  ///< The stones with at most 1, 2 and 3 liberties.
  Plane legal;
  Plane banned;  ///< Where only ko or superko forbids a stone.
};

/// The entry points of one back end. Calls for different games may run at the same time, and no
/// call writes beyond the end of its output.
struct StepTable {
  std::size_t (*bytes)(const StepSettings& settings, std::size_t count);
  /// Begins a game. What the start points to must stay until the game is begun anew.
  void (*start)(const Games& games, std::size_t index, const Start& start);
  /// The place in the range of the first action that is neither legal nor `no_action`, or else
  /// the range's count.
  std::size_t (*find_illegal)(const Games& games, GameRange range, const std::int32_t* actions);
  /// Plays one action in each game. It trusts that find_illegal() would find none.
  void (*step)(const Games& games, GameRange range, const std::int32_t* actions);
  /// Writes a byte for each action of each game: 1 if it is legal, as a pass always is, or 0.
  void (*legal_mask)(const Games& games, GameRange range, std::uint8_t* masks);
  void (*observe)(const Games& games, GameRange range, const ObservationFormat& format,
                  void* observations);
  /// Turns a uniformly random word for each game into a uniformly random legal action.
  void (*choose)(const Games& games, GameRange range, const std::uint64_t* words,
                 std::int32_t* actions);
  void (*read)(const Games& games, std::size_t index, Snapshot& snapshot);

  // The rest take TreePositions. Of the settings they ignore `max_moves` and `keeps_past`.
  /// Fills in the derived fields of a position. Returns a stone without a liberty, after
  /// which the position is of no use, or else `no_point`.
  Vertex (*complete)(const StepSettings& settings, TreePosition& position);
  /// Writes the position after a legal move, which is linked to its parent.
  void (*advance)(const StepSettings& settings, const TreePosition& parent, Vertex move,
                  TreePosition& child);
  void (*mask_positions)(const StepSettings& settings, const TreePosition* const* positions,
                         std::size_t count, std::uint8_t* masks);
  void (*observe_positions)(const StepSettings& settings, const TreePosition* const* positions,
                            std::size_t count, const ObservationFormat& format, void* observations);
};

}  // namespace hoshi::kernels
