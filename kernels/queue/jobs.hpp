// The job in each lane: taking it from the source, keeping its moves, and handing it back counted.
#pragma once

#include "queue/captures.hpp"
#include "simd/buffer.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue {

/// The Tromp-Taylor area of one board of at most `rows` rows. Rows lie side by side in registers.
template <int rows>
class AreaCounter {
 public:
  explicit AreaCounter(Shape shape) {
    for (int row = 0; row < shape.rows; ++row) points_[row] = (1U << shape.columns) - 1;
  }

  const Area& count(const Planes& stones) {
    for (int side = black; side <= white; ++side)
      __builtin_memcpy(reached_[side] + step, stones.of[side].row, rows * sizeof(std::uint32_t));
    DoubleWords empty[registers];
    for (int i = 0; i < registers; ++i)
      empty[i] = load<DoubleWords>(points_ + step * i) & ~(at(black, i, 0) | at(white, i, 0));
    while (grow(empty)) continue;

    area_.lead = 0;
    for (int row = 0; row < rows; ++row) {
      const std::uint32_t by_black = reached_[black][step + row];
      const std::uint32_t by_white = reached_[white][step + row];
      area_.owned.of[black].row[row] = by_black & ~by_white;
      area_.owned.of[white].row[row] = by_white & ~by_black;
      area_.lead += __builtin_popcountll(std::uint64_t{by_black} << 32 | ~by_white) - 32;
    }
    return area_;
  }

 private:
  static constexpr int step = width / 4;
  static constexpr int registers = round_up(rows, step) / step;

  DoubleWords at(int side, int i, int rows_down) const {
    return load<DoubleWords>(reached_[side] + step * (i + 1) + rows_down);
  }

  /// Lets each colour reach one step further into the empty points, and says whether any did.
  bool grow(const DoubleWords (&empty)[registers]) {
    DoubleWords grown = {};
    for (int side = black; side <= white; ++side) {
      DoubleWords next[registers];
      for (int i = 0; i < registers; ++i) {
        const DoubleWords here = at(side, i, 0);
        next[i] = here | (empty[i] & (here << 1 | here >> 1 | at(side, i, -1) | at(side, i, 1)));
        grown |= next[i] ^ here;
      }
      for (int i = 0; i < registers; ++i) store(reached_[side] + step * (i + 1), next[i]);
    }
    return any_set(grown);
  }

  alignas(64) std::uint32_t reached_[2][step * (registers + 2)] = {};  // With a margin each side.
  std::uint32_t points_[step * registers] = {};
  Area area_ = {};
};

template <class L>
class Jobs {
 public:
  Jobs(const Settings& settings, JobSource& source)
      : source_(source),
        moves_wanted_(settings.moves_wanted),
        move_cap_(move_cap_of(settings)),
        moves_(moves_wanted_ ? lane_count * move_cap_ : 0),
        area_(settings.shape) {}

  /// The length at which a game is cut off.
  int move_cap() const { return move_cap_; }

  /// The lanes that have a job.
  LaneSet busy() const { return busy_; }
  /// The end of the last group with a busy lane, of which there must be one.
  unsigned groups_end() const { return round_up(64 - __builtin_clzll(busy_), group_size); }

  const Job& operator[](unsigned lane) const { return jobs_[lane]; }

  /// Gives a lane the next job. Returns false, and leaves it idle, if there is none.
  bool take(unsigned lane) {
    const LaneSet bit = LaneSet{1} << lane;
    busy_ &= ~bit;
    recorded_ &= ~bit;
    source_is_empty_ = source_is_empty_ || !source_.next(jobs_[lane]);
    if (source_is_empty_) return false;
    busy_ |= bit;
    if (moves_wanted_ && jobs_[lane].moves_wanted) recorded_ |= bit;
    return true;
  }

  /// The lanes whose moves must be given to record().
  LaneSet recorded() const { return recorded_; }
  bool is_recorded(unsigned lane) const { return (recorded_ >> lane & 1) != 0; }
  /// Moves are numbered from 0.
  void record(unsigned lane, int number, Vertex move) { moves_[lane * move_cap_ + number] = move; }

  /// Counts a lane's game, and hands it to the source.
  void finish(unsigned lane, const LabelBoard<L>& board, const Captures<L>& captures,
              int move_count, bool capped) {
    board.read_stones(stones_);
    source_.finish({.job = &jobs_[lane],
                    .stones = &stones_,
                    .area = &area_.count(stones_),
                    .moves = is_recorded(lane) ? &moves_[lane * move_cap_] : nullptr,
                    .move_count = move_count,
                    .prisoners = {captures.lost(lane, white), captures.lost(lane, black)},
                    .capped = capped});
  }

  /// Leaves a lane's game to the source.
  void decline(unsigned lane) { source_.finish({.job = &jobs_[lane], .declined = true}); }

 private:
  static int move_cap_of(const Settings& settings) {
    if (settings.max_moves != 0) return settings.max_moves;
    return moves_per_point * settings.shape.columns * settings.shape.rows;
  }

  JobSource& source_;
  const bool moves_wanted_;
  const int move_cap_;
  bool source_is_empty_ = false;
  LaneSet busy_ = 0;
  LaneSet recorded_ = 0;
  Buffer<Vertex> moves_;
  Planes stones_ = {};
  AreaCounter<L::limit> area_;
  Job jobs_[lane_count];
};

/// Plays every job with `Kernel<Layout<side>>`, for the first of the sides that holds the board.
template <template <class...> class Kernel, int side, int... larger>
void play_on_smallest_layout(const Settings& settings, JobSource& source) {
  if constexpr (sizeof...(larger) > 0) {
    if (!Layout<side>::fits(settings.shape))
      return play_on_smallest_layout<Kernel, larger...>(settings, source);
  }
  HeapObject<Kernel<Layout<side>>>(settings, source)->run();
}

}  // namespace hoshi::kernels::HOSHI_TARGET::queue
