// The moves of every lane's game.
//
// Few games are ever asked for their moves. So each step is logged bit-sliced, in a ring buffer,
// and a lane's moves are extracted only when they are needed.
#pragma once

#include "generic/boards.hpp"
#include "generic/buffer.hpp"
#include "generic/gather.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// One move, with enough to take it back.
class LoggedMove {
 public:
  /// The flags follow five bits of column and five of row.
  static constexpr int vertex_width = 10;
  enum Flag {
    captured_up = vertex_width,
    captured_down,
    captured_left,
    captured_right,
    suicide,
    novel,
    width
  };

  LoggedMove() = default;
  explicit LoggedMove(int bits) : bits_(static_cast<std::uint16_t>(bits)) {}

  Vertex vertex() const { return bits_ & no_point; }
  int row() const { return vertex() / vertex_stride; }
  int column() const { return vertex() % vertex_stride; }
  bool is_pass() const { return vertex() == no_point; }
  bool is(Flag flag) const { return (bits_ >> flag & 1) != 0; }
  bool captures() const { return (bits_ >> captured_up & 0b1111) != 0; }

 private:
  std::uint16_t bits_;
};

template <class G>
class MoveLog {
 public:
  explicit MoveLog(G geometry)
      : capacity_(moves_per_point * geometry.points()),
        ring_size_(1 << width_of(4 * geometry.points())),
        ring_(ring_size_),
        saved_(lane_count * capacity_),
        vertices_(capacity_) {}

  void start(int lane) { cursors_[lane] = {steps_, 0}; }

  /// Adds a step. superko.hpp says what is `novel`.
  [[gnu::noinline, gnu::flatten]] void write(const Change& change, const OneHotPoint<G>& target,
                                             const Cross& captured_sides, Bits novel) {
    Entry& entry = entry_of(steps_++);
    prefetch(entry_of(steps_ + 1));  // The ring is larger than the caches that the boards are in.
    const Bits passed = ~change.placed;
    entry.moved = change.moved;
    encode(target.column, passed, entry.record.bit);
    encode(target.row, passed, entry.record.bit + 5);
    entry.record.bit[LoggedMove::captured_up] = captured_sides.up & change.captures;
    entry.record.bit[LoggedMove::captured_down] = captured_sides.down & change.captures;
    entry.record.bit[LoggedMove::captured_left] = captured_sides.left & change.captures;
    entry.record.bit[LoggedMove::captured_right] = captured_sides.right & change.captures;
    entry.record.bit[LoggedMove::suicide] = change.suicides;
    entry.record.bit[LoggedMove::novel] = novel;
  }

  const BitSlicedUInt<LoggedMove::width>& last_record() const {
    return entry_of(steps_ - 1).record;
  }

  /// Cancels the lanes' moves of the last step.
  void retract(Bits lanes) { entry_of(steps_ - 1).moved &= ~lanes; }

  /// To be called before each write. It saves those few of the games that would be overwritten.
  void make_room(Bits in_use) {
    const int quarter = ring_size_ / 4;
    if ((steps_ & (quarter - 1)) != 0) return;
    for_each_lane(in_use, [&](int lane) {
      if (steps_ - cursors_[lane].step >= 3 * quarter) save(lane);
    });
  }

  /// The lane's moves, valid until the next call.
  const Vertex* vertices(int lane) {
    save(lane);
    for (int i = 0; i < cursors_[lane].saved; ++i)
      vertices_[i] = saved_[lane * capacity_ + i].vertex();
    return vertices_.data();
  }

  /// Visits the lane's moves from the last to the first, until `visit` returns false. Returns
  /// whether it never did.
  template <class Visit>
  bool walk_back(int lane, Visit visit) const {
    const Cursor& cursor = cursors_[lane];
    for (std::int64_t step = steps_ - 1; step >= cursor.step; --step) {
      const Entry& entry = entry_of(step);
      if (has(entry.moved, lane) && !visit(LoggedMove(entry.record.in_lane(lane)))) return false;
    }
    for (int i = cursor.saved - 1; i >= 0; --i) {
      if (!visit(saved_[lane * capacity_ + i])) return false;
    }
    return true;
  }

 private:
  struct Entry {
    Bits moved;
    BitSlicedUInt<LoggedMove::width> record;
  };

  /// The lane's moves before `step` have been extracted from the ring; there are `saved` of them.
  struct Cursor {
    std::int64_t step;
    int saved;
  };

  static void prefetch(const Entry& entry) {
    __builtin_prefetch(&entry.moved, 1);
    for (const Bits& bit : entry.record.bit) __builtin_prefetch(&bit, 1);
  }

  /// Writes each lane's line in five bits, and all ones for a pass.
  static void encode(const BitSlicedRow<G>& line, Bits passed, Bits* bits) {
    unrolled<5>([&](int bit) {
      Bits lanes = passed;
      unrolled<G::limit>([&](int i) {
        if ((i >> bit & 1) != 0) lanes |= line[i];
      });
      bits[bit] = lanes;
    });
  }

  void save(int lane) {
    for (Cursor& cursor = cursors_[lane]; cursor.step < steps_; ++cursor.step) {
      const Entry& entry = entry_of(cursor.step);
      if (has(entry.moved, lane))
        saved_[lane * capacity_ + cursor.saved++] = LoggedMove(entry.record.in_lane(lane));
    }
  }

  Entry& entry_of(std::int64_t step) { return ring_[step & (ring_size_ - 1)]; }
  const Entry& entry_of(std::int64_t step) const { return ring_[step & (ring_size_ - 1)]; }

  int capacity_;
  int ring_size_;
  std::int64_t steps_ = 0;
  Buffer<Entry> ring_;
  Buffer<LoggedMove> saved_;
  Buffer<Vertex> vertices_;
  Cursor cursors_[lane_count];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
