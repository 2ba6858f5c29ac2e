// The recent moves of every lane's game, and all the moves of those that need them.
//
// Each step is logged bit-sliced, in a ring buffer that is small enough to stay in the L2 cache.
// The moves of the few lanes that are `kept` are extracted from it before it wraps round.
#pragma once

#include "simd/buffer.hpp"
#include "sliced/boards.hpp"
#include "sliced/window.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// One move, with enough to take it back.
class LoggedMove {
 public:
  /// The flags follow five bits of column and five of row.
  static constexpr int line_width = 5;
  enum Flag {
    captured_up = 2 * line_width,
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
  bool is_pass() const { return vertex() == no_point; }
  bool is(Flag flag) const { return (bits_ >> flag & 1) != 0; }

 private:
  std::uint16_t bits_;
};

template <class G>
class StepLog {
 public:
  explicit StepLog(G geometry)
      : capacity_(moves_per_point * geometry.points()),
        ring_size_(1 << width_of(16 + geometry.points() / 2)),
        ring_(ring_size_),
        saved_(lane_count * capacity_),
        vertices_(capacity_) {}

  /// Starts a game in a lane, which must not be among those kept.
  void start(int lane, bool keep) {
    cursors_[lane] = {steps_, 0};
    flip_if(keep, kept_, lane);
  }

  void stop_keeping(Bits lanes) { kept_ &= ~lanes; }
  bool keeps_any() const { return any(kept_); }

  /// Adds a step. superko.hpp says what is `novel`.
  [[gnu::noinline, gnu::flatten]] void write(const Change& change, const BinaryPoint<G>& point,
                                             const Sides& captured_sides, Bits novel) {
    // The ring's size is even, so this is before a local step, when no entry will change any more.
    if ((steps_ & (ring_size_ - 1)) == 0) save_kept_lanes();
    Entry& entry = entry_of(steps_++);
    const Bits passed = ~change.placed;
    entry.moved = change.moved;
    unrolled<LoggedMove::line_width>([&](int i) {
      const bool is_used = i < BinaryPoint<G>::width;
      entry.record.bit[i] = is_used ? point.column.bit[i] | passed : passed;
      entry.record.bit[LoggedMove::line_width + i] = is_used ? point.row.bit[i] | passed : passed;
    });
    entry.record.bit[LoggedMove::captured_up] = captured_sides.up & change.captures;
    entry.record.bit[LoggedMove::captured_down] = captured_sides.down & change.captures;
    entry.record.bit[LoggedMove::captured_left] = captured_sides.left & change.captures;
    entry.record.bit[LoggedMove::captured_right] = captured_sides.right & change.captures;
    entry.record.bit[LoggedMove::suicide] = change.suicides;
    entry.record.bit[LoggedMove::novel] = novel;
  }

  void set_last_novel(Bits lanes) { entry_of(steps_ - 1).record.bit[LoggedMove::novel] = lanes; }

  /// Cancels the lanes' moves of the last step.
  void retract(Bits lanes) { entry_of(steps_ - 1).moved &= ~lanes; }

  /// A kept lane's moves, valid until the next call.
  const Vertex* vertices(int lane) {
    save(lane);
    for (int i = 0; i < cursors_[lane].saved; ++i)
      vertices_[i] = saved_[lane * capacity_ + i].vertex();
    return vertices_.data();
  }

  enum class Walk : std::uint8_t { stopped, reached_start, overwritten };

  /// Visits the lane's moves from the last to the first, until `visit` returns false. Those of a
  /// lane that is not kept may have been overwritten.
  template <class Visit>
  Walk walk_back(int lane, Visit visit) const {
    const Cursor& cursor = cursors_[lane];
    for (std::int64_t step = steps_ - 1; step >= cursor.step; --step) {
      if (steps_ - step > ring_size_) return Walk::overwritten;
      const Entry& entry = entry_of(step);
      if (has(entry.moved, lane) && !visit(LoggedMove(entry.record.in_lane(lane))))
        return Walk::stopped;
    }
    for (int i = cursor.saved - 1; i >= 0; --i) {
      if (!visit(saved_[lane * capacity_ + i])) return Walk::stopped;
    }
    return Walk::reached_start;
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

  [[gnu::noinline]] void save_kept_lanes() {
    for_each_lane(kept_, [&](int lane) { save(lane); });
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
  Bits kept_ = none();
  std::int64_t steps_ = 0;
  Buffer<Entry> ring_;
  Buffer<LoggedMove> saved_;
  Buffer<Vertex> vertices_;
  Cursor cursors_[lane_count];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
