// The arguments of a plug-in's functions, in the form that hoshi/kernel.h gives them. The run()
// functions are for the inside of KernelPlugin::call(); what they write can be read outside it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "harness/plugin/isolation.hpp"
#include "hoshi/kernel.h"
#include "ko/move_sequence.hpp"

namespace hoshi::bench {

using detail::ko::MoveSequence;

/// A byte for each point: HOSHI_EMPTY, HOSHI_BLACK or HOSHI_WHITE.
using PointBytes = std::vector<std::uint8_t>;

PointBytes to_bytes(BoardSize size, const Stones& stones);

/// The moves played and the board after them, or a lead alone.
struct PluginAnswer {
  int number = 0;
  PointBytes board;
};

/// The moves of some lines of one size, which have no setup. There is at least one line.
class ReplayBatch {
 public:
  explicit ReplayBatch(std::span<const MoveSequence> lines);
  ReplayBatch(const ReplayBatch&) = delete;
  ReplayBatch& operator=(const ReplayBatch&) = delete;

  std::size_t size() const { return lines_.size(); }
  std::size_t items() const { return moves_.size(); }
  void run(const hoshi_kernel& kernel, std::size_t first, std::size_t count) const;
  PluginAnswer answer(std::size_t index) const;

 private:
  BoardSize size_;
  std::vector<std::int16_t> moves_;
  std::vector<hoshi_line> lines_;  // These point into moves_.
  SharedArray<std::int32_t> played_;
  SharedArray<std::uint8_t> boards_;
};

/// The setups of some lines of one size. There is at least one line.
class ScoreBatch {
 public:
  explicit ScoreBatch(std::span<const MoveSequence> lines);

  std::size_t size() const { return planes_.size(); }
  std::size_t items() const { return size(); }
  void run(const hoshi_kernel& kernel, std::size_t first, std::size_t count) const;
  PluginAnswer answer(std::size_t index) const { return {leads_[index]}; }

 private:
  BoardSize size_;
  PointBytes boards_;
  std::vector<hoshi_planes> planes_;
  SharedArray<std::int32_t> leads_;
};

struct PlayoutBatch {
  enum class Log : std::uint8_t { none, moves };

  PlayoutBatch(BoardSize board_size, std::size_t count, Log log);

  int cap() const { return HOSHI_MOVES_PER_POINT * size.points(); }
  void run(const hoshi_kernel& kernel, std::uint64_t seed) const;

  BoardSize size;
  SharedArray<std::int32_t> lengths;
  SharedArray<std::int32_t> leads;
  SharedArray<std::int16_t> moves;
};

}  // namespace hoshi::bench
