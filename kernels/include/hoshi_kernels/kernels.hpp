// The types that all kernels share, and the entry points that play games.
//
// This header is compiled for every instruction set, so it holds no inline function, not even a
// default member initialiser: the linker would be free to keep the AVX-512 copy for all callers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hoshi_kernels/dispatch.hpp"

namespace hoshi::kernels {

inline constexpr int max_side = 25;
inline constexpr int moves_per_point = 3;  ///< A playout is capped at this many moves a point.

struct Shape {
  int columns;
  int rows;
};

/// One bit a point: a word for each row from the top, with column 0 in the lowest bit.
/// Bits off the board are zero.
struct Plane {
  std::uint32_t row[max_side];
};

/// A colour, as an array index.
enum Side : std::uint8_t { black, white };

struct Planes {
  Plane of[2];
};

/// A point as row × 32 + column, or `no_point` for a pass or the lack of a ko.
using Vertex = std::uint16_t;
inline constexpr int vertex_stride = 32;
inline constexpr Vertex no_point = 1023;

enum class Ko : std::uint8_t { simple, positional, situational, natural_situational };

struct TacticalWeights;

/// What the games of one call have in common.
struct Settings {
  Shape shape;
  Ko ko;
  bool multi_stone_suicide;        ///< Playouts never choose a one-stone suicide.
  bool moves_wanted;               ///< Whether any job may ask for its moves.
  const TacticalWeights* weights;  ///< Only play_tactical reads them.
  int max_moves;  ///< If not 0, all but the bit-sliced kernel cut a game off at this length.
};

/// A position that a game has been in. Entries are linked, so that games can share their past.
struct HistoryEntry {
  Planes stones;
  Side to_move;
  bool after_pass;
  /// The stone just played by the other side, if it is novel: on the board, and the first of its
  /// colour on its point. While it stays, no earlier position can recur. Otherwise `no_point`.
  Vertex novel;
  const HistoryEntry* previous;  ///< Null for the first.
};

/// Where a playout begins. Every chain has a liberty. What it points to stays in place, unchanged,
/// until its game has finished.
struct Start {
  Planes stones;
  Side to_move;
  Vertex ko;         ///< Where the mover may not retake.
  Vertex last_move;  ///< The opponent's stone, if that was the last move and is on the board.
  int passes;        ///< Consecutive passes just before this position.
  /// This position's entry, and at least the points where each colour has stood up to now. Both are
  /// null if no position came before.
  const HistoryEntry* history;
  const Planes* ever_occupied;
};

struct Job {
  Start start;
  std::uint64_t key;  ///< The state of the game's random numbers.
  std::uint64_t id;   ///< For the caller; the kernel does not read it.
  bool moves_wanted;
};

struct Area {
  Planes owned;
  int lead;  ///< Black's points minus White's.
};

/// A finished playout. The pointers hold until JobSource::finish() returns.
struct FinishedJob {
  const Job* job;
  const Planes* stones;
  const Area* area;
  const Vertex* moves;  ///< Null unless the job wanted them.
  int move_count;       ///< Passes included.
  int prisoners[2];     ///< The opponent's stones that left the board during the playout.
  bool capped;
  /// The game outgrew the kernel's tables, and the source must play it on the reference. Only `job`
  /// is set. The bit-sliced kernel declines no job.
  bool declined;
};

/// The source of jobs and the sink of their outcomes, which come back in any order.
class JobSource {
 public:
  /// Fills in the next job. After the first false it is not called again.
  virtual bool next(Job& job) = 0;
  virtual void finish(const FinishedJob& outcome) = 0;

 protected:
  ~JobSource() = default;
};

/// The territory of each colour. Points in seki belong to neither.
struct Territory {
  Planes points;
  Planes false_eyes;  ///< These would be among the points, but must be filled.
  int size[2];
  int eye_points[2];  ///< Of the points, two for each group: those that it cannot fill.
};

struct Groups {
  int of[2];
};

/// The entry points of one back end that count positions.
struct ScoreTable {
  /// Counts the area of `count` positions.
  void (*count_area)(Shape shape, const Planes* stones, std::size_t count, Area* areas);
  /// Counts the territory of `count` positions. `dead` is null where no stone is dead.
  void (*count_territory)(Shape shape, const Planes* living, const Planes* dead, std::size_t count,
                          Territory* territories);
  /// Counts the connected components of each colour's plane.
  void (*count_groups)(Shape shape, const Planes* owned, std::size_t count, Groups* groups);
};

struct StepTable;

/// The entry points of one back end that a run of playouts needs: it plays games and counts them.
struct Table : ScoreTable {
  /// Plays every job of the source in stream 1, bit-sliced, on the calling thread.
  void (*play)(const Settings& settings, JobSource& source);
  /// Plays every job of the source in stream 4, on the queue kernel. It never plays a suicide.
  void (*play_tactical)(const Settings& settings, JobSource& source);
  /// The entry points of stepping.hpp.
  const StepTable* stepping;
  /// Plays every job of the source in stream 3, on the queue kernel.
  void (*play_queue)(const Settings& settings, JobSource& source);
};

}  // namespace hoshi::kernels
