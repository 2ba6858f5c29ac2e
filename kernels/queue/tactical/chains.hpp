// Chains in lanes: from the tables of the games into a register for each field, and back. The head
// of a chain is its label, and above that its size, up to one more than `largest_sacrifice`.
#pragma once

#include "hoshi_kernels/tactical_weights.hpp"
#include "queue/board.hpp"
#include "queue/pseudo_liberties.hpp"
#include "simd/byte_tables.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::tactical {

/// The pseudo-liberties of a chain in each of half the lanes.
struct Liberties {
  UnsignedWords count;
  UnsignedWords sum;
  UnsignedWords squares;

  [[gnu::always_inline]] Words are_at_most_one_point() const {
    return (count * squares == dot(sum, sum)) & (splat_words(most_contacts + 1) > as<Words>(count));
  }
};

/// The lane whose eight bytes gather() puts into quad word `i` of register `r`, so that eight
/// registers transpose into the order of the lanes.
constexpr int gathered_lane(int r, int i) { return r + 8 * i; }

/// A chain in each lane, as gather() has left them.
struct GatheredChains {
  Bytes registers[8];

  /// Returns one half of the lanes, a register for each field.
  [[gnu::always_inline]] void transpose(int half, UnsignedWords& head, Liberties& liberties) const {
    Bytes twos[4];
    unrolled<4>(
        [&](int i) { twos[i] = interleave<2>(registers[2 * i], registers[2 * i + 1], half); });
    const auto field = [&](int i) {
      return as<UnsignedWords>(interleave<8>(interleave<4>(twos[0], twos[1], i / 2),
                                             interleave<4>(twos[2], twos[3], i / 2), i % 2));
    };
    head = field(field::head);
    liberties = {field(field::count), field(field::sum), field(field::squares)};
  }
};

/// A chain for each lane, ready to be stored into its table.
struct alignas(64) ChainsByLane {
  Chain at[lane_count];

  static constexpr struct Places {
    std::uint8_t of[lane_count];
  } places = [] {
    Places all{};
    for (int lane = 0; lane < lane_count; ++lane)
      all.of[lane] =
          static_cast<std::uint8_t>(lane % 16 / 2 * (width / 8) + lane / 16 * 2 + lane % 2);
    return all;
  }();

  [[gnu::always_inline]] void set(int half, UnsignedWords head, const Liberties& liberties) {
    unrolled<4>([&](int i) {
      store(at + (4 * half + i) * (width / 8),
            interleave<4>(interleave<2>(head, liberties.count, i / 2),
                          interleave<2>(liberties.sum, liberties.squares, i / 2), i % 2));
    });
  }
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::tactical
