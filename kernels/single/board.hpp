// The board of a playout that runs alone, in scalar code. The stones of a chain form a ring, and
// one of them stands for the chain.
#pragma once

#include <cstdint>

#include "hoshi_kernels/kernels.hpp"
#include "queue/pseudo_liberties.hpp"

namespace hoshi::kernels::HOSHI_TARGET::single {

using byte_lanes::WordBlock;
using queue::Chain;
using queue::FourChains;
using queue::has_at_most_one_liberty;
namespace field = queue::field;

// A point is its Vertex plus `origin`, which leaves two rows of wall on every side of any board.
inline constexpr int stride = vertex_stride;
inline constexpr int origin = 4 * stride;
inline constexpr int cell_count = origin + (max_side + 3) * stride;
inline constexpr int no_stone = 0;  ///< A cell in the wall, which stands for no point and no chain.
inline constexpr int sides[] = {-stride, 1, stride, -1};  ///< Clockwise from the north.

constexpr int point_of(Vertex vertex) { return vertex == no_point ? no_stone : origin + vertex; }
constexpr Vertex vertex_of(int point) {
  return point == no_stone ? no_point : static_cast<Vertex>(point - origin);
}

inline constexpr int empty = 0;
inline constexpr int wall = 3;
/// What a cell with a stone holds.
constexpr std::uint8_t stone_of(int side) { return static_cast<std::uint8_t>(side + 1); }

inline void flip(Plane& plane, unsigned point) {
  plane.row[(point - origin) / stride] ^= 1U << point % stride;
}

inline bool has(const Plane& plane, unsigned point) {
  return (plane.row[(point - origin) / stride] >> point % stride & 1) != 0;
}

/// The same places in the terms of queue::Layout.
struct Layout {
  static constexpr int limit = max_side;
  static constexpr int stride = single::stride;
  static constexpr int origin = single::origin;
  static constexpr int span = cell_count - origin;

  static constexpr int point_at(int row, int column) { return origin + row * stride + column; }
};

inline int only_liberty(const Chain& chain) {
  return static_cast<int>(queue::only_liberty<Layout>(chain));
}

/// The head of a chain holds the stone that stands for it, then its cell, and then its size up
/// to 7.
namespace head {
inline constexpr int cell_shift = 10;
inline constexpr int size_shift = 12;
inline constexpr unsigned largest_size = 7;

constexpr std::uint16_t of(unsigned stone, unsigned cell, unsigned size) {
  return static_cast<std::uint16_t>(stone | cell << cell_shift |
                                    (size < largest_size ? size : largest_size) << size_shift);
}
}  // namespace head

inline unsigned size_of(const Chain& chain) { return chain[field::head] >> head::size_shift; }

/// Some of the sides of a point, with bit 16 × i for side i of `sides`.
using SideSet = std::uint64_t;

/// Removes the first side of a set, and returns the step to it.
inline int take_side(SideSet& set) { return sides[queue::take_lowest(set) / 16]; }

/// What a stone on an empty point would do.
struct Attempt {
  int point;
  int side;
  SideSet own;
  SideSet enemy;
  SideSet open;        ///< The empty points.
  SideSet joined;      ///< The mover's chains, each by its first side.
  SideSet captured;    ///< The opponent's chains that it takes, likewise.
  SideSet threatened;  ///< The sides with a chain of the opponent that it puts in atari.
  SideSet rescued;     ///< The sides with a chain of the mover in atari.
  /// The stone's chain before any capture. The head is only its size, which is exact below 7.
  Chain chain;

  unsigned stones() const { return chain[field::head]; }
  /// Whether only one colour lies beside the point, and no empty point.
  bool is_enclosed() const { return (open | byte_lanes::min(own, enemy)) == 0; }
  bool is_suicide() const { return (chain[field::count] | captured) == 0; }
};

class Board {
 public:
  void set_up(Shape shape, const Planes& stones) {
    __builtin_memset(cells_, wall, sizeof cells_);
    __builtin_memset(chain_of_, no_stone, sizeof chain_of_);
    chains_[no_stone] = Chain{head::of(no_stone, wall, 0)};
    chains_[no_chain] = Chain{head::of(no_chain, empty, 0)};
    stones_ = stones;
    for (int row = 0; row < shape.rows; ++row) {
      const std::uint32_t of_black = stones.of[black].row[row];
      const std::uint32_t of_white = stones.of[white].row[row];
      for (int column = 0; column < shape.columns; ++column) {
        const int point = Layout::point_at(row, column);
        cells_[point] =
            static_cast<std::uint8_t>((of_black >> column & 1) + 2 * (of_white >> column & 1));
        chain_of_[point] = no_chain;
      }
    }
    for (int row = 0; row < shape.rows; ++row) {
      for (std::uint64_t rest = stones.of[black].row[row] | stones.of[white].row[row]; rest != 0;)
        link(Layout::point_at(row, static_cast<int>(queue::take_lowest(rest))));
    }
  }

  const Planes& stones() const { return stones_; }
  const std::uint8_t& operator[](long point) const { return cells_[point]; }
  /// Only the head means anything where there is no stone.
  const Chain& chain_at(long point) const { return chains_[chain_of_[point]]; }

  [[gnu::always_inline]] FourChains chains_beside(long point) const {
    return FourChains::of(chain_at(point + sides[0]), chain_at(point + sides[1]),
                          chain_at(point + sides[2]), chain_at(point + sides[3]));
  }

  /// Returns the stone that stands for the chain on a point.
  unsigned chain_of(long point) const { return chain_of_[point]; }

  /// Whether `test(stone)` holds for a stone of the chain on a point.
  template <class Test>
  bool any_stone(unsigned first, Test test) const {
    for (unsigned stone = next_[first]; !test(stone); stone = next_[stone]) {
      if (stone == first) return false;
    }
    return true;
  }

  template <class Visit>
  void for_each_stone(unsigned first, Visit visit) const {
    any_stone(first, [&](unsigned stone) {
      visit(stone);
      return false;
    });
  }

  /// It works on the four sides at once and has no branch, as hardly any would be predictable.
  [[gnu::always_inline]] Attempt attempt(int point, int side) const {
    const FourChains before = chains_beside(point);
    const WordBlock heads = before.head;
    const auto same_as = [&]<int turn>() {
      return as<WordBlock>(heads == __builtin_shufflevector(heads, heads, (4 - turn) % 4,
                                                            (5 - turn) % 4, (6 - turn) % 4,
                                                            (7 - turn) % 4, 4, 5, 6, 7));
    };
    const WordBlock same[] = {same_as.operator()<1>(), same_as.operator()<2>(),
                              same_as.operator()<3>()};
    constexpr std::uint16_t yes = 0xffff;
    const WordBlock is_first =
        ~((same[0] & WordBlock{0, yes, yes, yes}) | (same[1] & WordBlock{0, 0, yes, yes}) |
          (same[2] & WordBlock{0, 0, 0, yes}));
    const WordBlock touches = 1 - same[0] - same[1] - same[2];

    const Chain contact = queue::contact_with<Layout>[point];
    const WordBlock here = WordBlock{} + contact[field::sum];
    const FourChains left{heads >> head::size_shift, before.count - touches,
                          before.sum - touches * here,
                          before.squares - touches * contact[field::squares]};
    const WordBlock cells = heads >> head::cell_shift & wall;
    const auto own = as<WordBlock>(cells == std::uint16_t{stone_of(side)});
    const auto enemy = as<WordBlock>(cells == std::uint16_t{stone_of(side ^ 1)});
    const auto open = as<WordBlock>(cells == empty);
    const auto have_none = as<WordBlock>(left.count == 0);
    const WordBlock joins = own & is_first;
    const WordBlock beside = here + WordBlock{0xff00, 1, 0x100, 0xffff};
    const FourChains joined{(left.head & joins) + WordBlock{1}, (left.count & joins) - open,
                            (left.sum & joins) | (beside & open),
                            (left.squares & joins) | (FourChains::sum_of_squares(beside) & open)};
    const auto bits = FourChains::bits_of<WordBlock>;
    return {.point = point,
            .side = side,
            .own = bits(own),
            .enemy = bits(enemy),
            .open = bits(open),
            .joined = bits(joins),
            .captured = bits(enemy & is_first & have_none),
            .threatened = bits(enemy & ~have_none & as<WordBlock>(left.have_at_most_one_liberty())),
            .rescued = bits(own & have_none),
            .chain = joined.total()};
  }

  /// Plays a stone, and calls `removed(point, side)` for each that leaves the board.
  template <class Removed>
  [[gnu::always_inline]] void play(const Attempt& attempt, Removed removed) {
    const long point = attempt.point;
    SideSet friends = attempt.joined;
    const unsigned first_friend =
        chain_of_[point + sides[__builtin_ctzll(friends | SideSet{1} << 48) / 16]];
    unsigned chain = friends != 0 ? opaque(first_friend) : attempt.point;
    add_contacts(point, -queue::contact_with<Layout>[point]);
    cells_[point] = stone_of(attempt.side);
    flip(stones_.of[attempt.side], attempt.point);
    add_to(chain, attempt.point);
    for (friends &= friends - 1; friends != 0;)
      chain = merge(chain, chain_of_[point + take_side(friends)]);
    const auto fields = as<std::uint64_t>(attempt.chain) & ~std::uint64_t{0xffff};
    byte_lanes::store(chains_ + chain,
                      fields | head::of(chain, stone_of(attempt.side), attempt.stones()));

    for (SideSet rest = attempt.captured; rest != 0;)
      remove(attempt.point + take_side(rest), attempt.side ^ 1, removed);
    if (attempt.is_suicide()) [[unlikely]] {
      remove(chain, attempt.side, removed);
    }
  }

 private:
  static constexpr int no_chain = 1;  // What an empty point has. The wall has `no_stone`.

  [[gnu::always_inline]] void add_contacts(long point, Chain contact) {
    std::size_t beside[4];
    unrolled<4>([&](int i) { beside[i] = chain_of_[point + sides[i]]; });
    unrolled<4>([&](int i) { chains_[beside[i]] += contact; });
  }

  /// Puts a stone into the ring of a chain, which may be the stone itself.
  void add_to(unsigned chain, unsigned stone) {
    chain_of_[stone] = static_cast<std::uint16_t>(chain);
    next_[stone] = static_cast<std::uint16_t>(stone);
    splice(chain, stone);
  }

  void splice(unsigned a, unsigned b) {
    const std::uint16_t after_a = next_[a];
    next_[a] = next_[b];
    next_[b] = after_a;
  }

  /// Joins the stones of the smaller of two chains to the larger, and returns that.
  unsigned merge(unsigned a, unsigned b) {
    const unsigned larger = size_of(chains_[a]) < size_of(chains_[b]) ? opaque(b) : a;
    for_each_stone(a ^ b ^ larger,
                   [&](unsigned stone) { chain_of_[stone] = static_cast<std::uint16_t>(larger); });
    splice(a, b);
    return larger;
  }

  /// Joins a stone of the start to the chains before it in reading order.
  void link(unsigned stone) {
    const auto friend_at = [&](unsigned point) {
      return chain_of_[point] & opaque(-unsigned{cells_[point] == cells_[stone]});
    };
    const unsigned west = friend_at(stone - 1);
    const unsigned north = friend_at(stone - stride);
    unsigned chain = opaque(north != no_stone ? north : stone);
    chain = opaque(west != no_stone ? west : chain);
    chains_[stone] = Chain{};
    add_to(chain, stone);
    Chain sum = chains_[chain];
    unsigned size = size_of(sum) + 1;
    unrolled<4>([&](int i) {
      const unsigned beside = stone + sides[i];
      sum += queue::contact_with<Layout>[beside & opaque(-unsigned{cells_[beside] == empty})];
    });
    if (opaque((north != no_stone) & (north != chain))) {
      sum += chains_[north];
      size += size_of(chains_[north]);
      chain = merge(chain, north);
    }
    sum[field::head] = head::of(chain, cells_[stone], size);
    chains_[chain] = sum;
  }

  template <class Removed>
  void remove(unsigned first, int side, Removed& removed) {
    for_each_stone(first, [&](unsigned stone) {
      add_contacts(stone, queue::contact_with<Layout>[stone]);
      cells_[stone] = empty;
      chain_of_[stone] = no_chain;
      flip(stones_.of[side], stone);
      removed(stone, side);
    });
  }

  std::uint8_t cells_[cell_count];
  std::uint16_t chain_of_[cell_count];  // The stone that stands for the chain.
  std::uint16_t next_[cell_count];
  Chain chains_[cell_count];
  Planes stones_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::single
