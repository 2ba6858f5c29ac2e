// The stones that leave the boards in a round. Those of all the games go into one list, so that one
// loop removes them, whose only doubtful branch is its end. Superko reads the earlier lists.
#pragma once

#include "queue/board.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue {

/// Stones of one colour among 64 cells of one game.
struct Patch {
  std::uint64_t stones;
  std::uint16_t first_point;
  std::uint16_t lane;
  std::uint16_t slot;  ///< LaneWords::slot_of(lane)
  std::uint16_t colour_bit;

  /// Writes it in two stores.
  void set(std::uint64_t bits, std::uint64_t first, std::uint64_t in_lane, std::uint64_t colour) {
    stones = bits;
    store(&first_point, first + (details_of_lane.of[in_lane] | colour << 48));
  }

 private:
  static constexpr struct Details {
    std::uint64_t of[lane_count];
  } details_of_lane = [] {
    Details details{};
    for (unsigned i = 0; i < lane_count; ++i)
      details.of[i] = i << 16 | std::uint64_t{LaneWords::slot_of(i)} << 32;
    return details;
  }();
};

/// Appends the stones that have either of two labels, which are of one colour, in reading order.
/// Returns the new end of the list, and may write one patch there.
template <class L>
[[gnu::always_inline]] inline Patch* append_chains(Patch* end, unsigned lane,
                                                   const LabelBoard<L>& board, Cell a, Cell b) {
  Patch first;
  first.set(0, L::origin, lane, colour_bit_of(a));
  const auto details = load<std::uint64_t>(&first.first_point);
  const Bytes all_a = splat(a);
  const Bytes all_b = splat(b);
  unrolled<L::span / 64>([&](int i) {
    const std::uint64_t stones = board.bits_from(
        L::origin + 64 * i, [&](Bytes cells) { return either_bits(cells, all_a, all_b); });
    end->stones = stones;
    store(&end->first_point, details + 64 * i);
    end += stones != 0;
  });
  return end;
}

/// Calls `visit(patch, point)` for each stone of a list. No patch may be empty, and the one at
/// `end` must be readable.
template <class Visit>
[[gnu::always_inline]] inline void for_each_stone(const Patch* patch, const Patch* end,
                                                  Visit visit) {
  for (std::uint64_t stones = patch->stones; patch != end;) {
    const Patch& now = *patch;
    const std::size_t point = now.first_point + take_lowest(stones);
    advance_if_zero(stones, patch, patch[1].stones);
    visit(now, point);
  }
}

template <class L>
class Captures {
 public:
  /// The number of patches before some round, which may wrap round.
  using Mark = std::uint32_t;

  void start(unsigned lane) { lost_[lane][black] = lost_[lane][white] = 0; }
  /// How many stones of a colour have left the board.
  int lost(unsigned lane, int side) const { return lost_[lane][side]; }

  /// Where this round's list begins. It has room for four calls of append_chains() a lane.
  Patch* new_list() { return ring_ + used_ % ring_size; }

  /// Takes the stones of this round's list off the boards that `board_of(lane)` gives. After each,
  /// it calls `removed(patch, point)`.
  template <class BoardOf, class Removed>
  [[gnu::always_inline]] void remove(Patch* end, BoardOf board_of, Removed removed) {
    const Patch* const first = new_list();
    used_ += static_cast<Mark>(end - first);
    end->stones = 0;
    for_each_stone(first, end, [&](const Patch& patch, std::size_t point) {
      const Patch copy = patch;
      ++lost_[copy.lane][copy.colour_bit - 1];
      board_of(copy.lane).vacate(point, copy.colour_bit);
      removed(copy, point);
    });
  }

  Mark mark() const { return used_; }
  /// Whether the list that began at a mark is still there.
  bool remembers(Mark first) const { return used_ - first < ring_size - longest_list; }

  /// Calls `visit(point, colour_bit)` for the stones that a lane lost in the list between two
  /// marks.
  template <class Visit>
  void for_each_lost(unsigned lane, Mark first, Mark end, Visit visit) const {
    const Patch* patch = ring_ + first % ring_size;
    for (Mark left = end - first; left != 0; --left, ++patch) {
      if (patch->lane != lane) continue;
      for (std::uint64_t stones = patch->stones; stones != 0;)
        visit(patch->first_point + take_lowest(stones), patch->colour_bit);
    }
  }

 private:
  static constexpr unsigned ring_size = 128 * lane_count;
  static constexpr unsigned longest_list = 4 * lane_count * L::span / 64 + 1;

  Mark used_ = 0;
  int lost_[lane_count][2];
  Patch ring_[ring_size + longest_list];  // A list runs on past the end rather than wrap round.
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue
