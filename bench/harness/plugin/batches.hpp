// The arguments of a hoshi_kernel's functions. Only a plug-in's child process may call run().
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "harness/plugin/kernel_plugin.hpp"

namespace hoshi::bench {

/// This is never a right answer, so that one that is not written shows.
inline constexpr std::int16_t unwritten = -9999;

/// A byte for each point: HOSHI_EMPTY, HOSHI_BLACK or HOSHI_WHITE.
std::vector<std::uint8_t> to_bytes(BoardSize size, const Stones& stones);

/// Some lines of one size. There is at least one.
struct ReplayBatch {
  explicit ReplayBatch(std::span<const MoveSequence> given);
  ReplayBatch(const ReplayBatch&) = delete;
  ReplayBatch& operator=(const ReplayBatch&) = delete;

  /// Returns the number of moves.
  std::size_t run(const hoshi_kernel& kernel);

  BoardSize size;
  std::vector<std::int16_t> moves;
  std::vector<hoshi_line> lines;  ///< These point into `moves`.
  std::vector<std::int32_t> played;
  std::vector<std::uint8_t> boards;
};

struct ScoreBatch {
  ScoreBatch(BoardSize board_size, std::span<const Stones> positions);

  /// Returns the number of positions.
  std::size_t run(const hoshi_kernel& kernel);

  BoardSize size;
  std::vector<std::uint8_t> boards;
  std::vector<hoshi_planes> planes;
  std::vector<std::int32_t> leads;
};

/// Games of a kernel's playouts(), or of a board's playout() from the end of a line.
struct PlayoutBatch {
  PlayoutBatch(BoardSize board_size, std::size_t count)
      : size(board_size), lengths(count, unwritten), leads(count, unwritten) {}

  /// Returns the number of games. The moves are written only if `moves` has room for them.
  std::size_t run(const hoshi_kernel& kernel, std::uint64_t seed);
  std::size_t run(const hoshi_board& functions, const void* board, std::uint64_t seed);

  BoardSize size;
  std::vector<std::int32_t> lengths;
  std::vector<std::int32_t> leads;
  std::vector<std::int16_t> moves;  ///< A row of move_cap() for each game, or empty.
};

}  // namespace hoshi::bench
