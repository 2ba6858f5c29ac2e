// The board of one game, with the liberties of every chain kept up to date move by move.
//
// A chain is stored as its dilation: a bitboard of its stones and their neighbours. Its stones are
// then the dilation AND its colour, its liberties the dilation AND the empty points, and a merge is
// an OR. A move branches only if it merges two chains or removes stones.
#pragma once

#include <cstdint>
#include <type_traits>

#include "simd/bytes.hpp"
#include "stepping/chain_board/board_planes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Masks that depend on a count, which cost one load where a comparison would cost three steps.
class CountMasks {
 public:
  consteval CountMasks() {
    equal_[origin] = ~std::uint64_t{0};
    for (int i = 0; i <= origin; ++i) at_most_[i] = ~std::uint64_t{0};
  }

  /// All ones or all zeros. `bound` is at most 4.
  const std::uint64_t& if_equal(long count, int bound) const {
    return equal_[origin + count - bound];
  }
  const std::uint64_t& if_at_most(long count, int bound) const {
    return at_most_[origin + count - bound];
  }

 private:
  static constexpr int origin = 4;
  std::uint64_t equal_[origin + max_side * max_side]{};
  std::uint64_t at_most_[origin + max_side * max_side]{};
};

inline constexpr CountMasks count_masks;

/// A ChainBoard keeps the first `levels` planes of BoardPlanes::at_most.
template <int words, int levels>
class ChainBoard {
 public:
  using Points = Bitboard<words>;

  const BoardPlanes<words>& planes() const { return planes_; }

  /// Returns the dilation of the chain of `side` on a point, which is empty if there is none.
  const Points& dilation(Side side, long point) const {
    return chains_[side].dilations[chains_[side].name(point)];
  }

  /// Sets up a position in which every chain has a liberty.
  void set_up(const BitGrid<words>& grid, const Planes& stones) {
    const Points black_stones = grid.pack(stones.of[black]);
    const Points white_stones = grid.pack(stones.of[white]);
    reset({{black_stones, white_stones}, grid.all() - black_stones - white_stones, {}});
    find_chains(grid, grid.all());
  }

  /// Takes planes without their chains. Before a move, find_chains() must cover the stones beside
  /// it and beside the stones that it removes.
  void reset(const BoardPlanes<words>& planes) {
    planes_ = planes;
    for (int side = black; side <= white; ++side) {
      __builtin_memset(chains_[side].names, 0, sizeof(chains_[side].names));
      chains_[side].liberties[no_chain] = no_chain_liberties;
      chains_[side].dilations[no_chain] = Points{};
    }
  }

  /// Finds the chains on some points by flood fill. It may be called once after reset().
  [[gnu::noinline]] void find_chains(const BitGrid<words>& grid, const Points& points) {
    for (int index = black; index <= white; ++index) {
      const auto side = static_cast<Side>(index);
      const Points own = planes_.stones[side];
      for (Points rest = points & own; rest.any();) {
        const int first = rest.first();
        Points dilation = grid.cross(first);
        for (Points members = grid.only(first); !((dilation & own) == members);) {
          members = dilation & own;
          dilation |= grid.beside(members);
        }
        const long name = grid.pair_of(first);
        const int liberties = (dilation & planes_.empty).count();
        chains_[side].dilations[name] = dilation;
        chains_[side].liberties[name] = static_cast<std::uint16_t>(liberties);
        for (int i = 0; i < levels; ++i)
          planes_.at_most[i] = with_chain(planes_.at_most[i], i, dilation & own, liberties);
        rename(chains_[side], dilation & own, name);
        rest -= dilation;
      }
    }
  }

  /// Plays on an empty point, whatever the rules say of it, and calls `removed(side, point)` for
  /// each stone that leaves the board. Returns the point that may not be retaken, or the number of
  /// points.
  template <class Removed>
  long play(const BitGrid<words>& grid, long point, Side mover, Removed removed) {
    const Side other = opponent(mover);
    Chains& friends = chains_of(mover);
    const Points stone = grid.only(point);
    const Points cross = grid.cross(point);
    const Points own = planes_.stones[mover] | stone;
    const Points enemy = planes_.stones[other];
    const Points empty = planes_.empty - stone;
    const ByNeighbour joined = friends.names_at(grid.neighbours(point));
    const Points dilation = cross | friends.dilations[joined.a] | friends.dilations[joined.b] |
                            friends.dilations[joined.c] | friends.dilations[joined.d];
    const Points members = dilation & own;
    const long liberties = (dilation & empty).count();
    const bool captures = (cross & enemy & planes_.in_atari()).any();

    planes_.stones[mover] = own;
    planes_.empty = empty;
    const long name = name_chain(friends, grid, point, joined, members);
    friends.dilations[name] = dilation;
    friends.liberties[name] = static_cast<std::uint16_t>(liberties);

    Points by_liberties_left[levels] = {};
    chains_of(other).change_liberties(grid.neighbours(opaque(point)), -1, by_liberties_left, 1);
#pragma GCC unroll 4
    for (int i = 0; i < levels; ++i) {
      planes_.at_most[i] =
          with_chain(planes_.at_most[i] | (by_liberties_left[i] & enemy), i, members, liberties);
    }
    if (captures) [[unlikely]] {
      return capture(grid, point, mover, removed);
    }
    if (liberties == 0) [[unlikely]] {
      commit_suicide(grid, point, mover, removed);
    }
    return grid.points();
  }

  /// The bytes at the start of the object that every move reads.
  static constexpr int hot_bytes = sizeof(BoardPlanes<words>);

  /// Asks the cache for the names of the chains beside a point.
  void prefetch_names(const BitGrid<words>& grid, int point) const {
    for (int side = black; side <= white; ++side) {
      bytes::prefetch(&chains_[side].names[margin + point - grid.stride()]);
      bytes::prefetch(&chains_[side].names[margin + point + grid.stride()]);
    }
  }

  /// Asks the cache for the chains beside a point, which reads their names.
  void prefetch_chains(const BitGrid<words>& grid, int point, Side mover) const {
    const auto [a, b, c, d] = grid.neighbours(point);
    const long neighbours[] = {a, b, c, d};
    for (const long neighbour : neighbours) {
      for (const Side side : sides) {
        bytes::prefetch(&dilation(side, neighbour));
        bytes::prefetch(&chains_[side].liberties[chains_[side].name(neighbour)]);
      }
    }
    bytes::prefetch(&chains_[mover].dilations[grid.pair_of(point)]);
  }

 private:
  // A chain is named by BitGrid::pair_of() one of its stones. Two stones of a colour in one pair
  // are in one chain, so names never clash and need no allocator.
  static constexpr int name_limit = BitGrid<words>::pair_limit;
  using Name = std::conditional_t<name_limit <= 256, std::uint8_t, std::uint16_t>;
  static constexpr int no_chain = 0;
  static constexpr int no_chain_liberties = 8;
  static constexpr int margin = 64;
  static constexpr int large_chain = 16;

  /// The chains of one colour.
  struct Chains {
    Name& name(long point) { return names[margin + point]; }
    long name(long point) const { return names[margin + point]; }

    /// Returns the names of the chains on four points. One chain may be named several times.
    ByNeighbour names_at(const ByNeighbour& points) const {
      return {name(points.a), name(points.b), name(points.c), name(points.d)};
    }

    bool has_stone_on(const ByNeighbour& points) const {
      const auto [a, b, c, d] = names_at(points);
      return (a | b | c | d) != no_chain;
    }

    /// Changes the counts of the chains on four points, and adds those that then have `first`
    /// liberties to the first plane, those with one more to the next, and so on. All counts are
    /// read before any is written, so each chain changes once.
    template <int count>
    void change_liberties(const ByNeighbour& points, long change, Points (&planes)[count],
                          int first) {
      std::uint16_t* const counts = opaque(&liberties[0]);
      const auto read = [&](long point, long& chain) {
        chain = name(point);
        const long changed = opaque(counts[chain] + change);
#pragma GCC unroll 4
        for (int i = 0; i < count; ++i)
          planes[i] |= dilations[chain].masked(count_masks.if_equal(changed, first + i));
        return static_cast<std::uint16_t>(changed);
      };
      ByNeighbour named;
      const std::uint16_t a = read(points.a, named.a);
      const std::uint16_t b = read(points.b, named.b);
      const std::uint16_t c = read(points.c, named.c);
      const std::uint16_t d = read(points.d, named.d);
      counts[named.a] = a;
      counts[named.b] = b;
      counts[named.c] = c;
      counts[named.d] = d;
      counts[no_chain] = no_chain_liberties;
    }

    alignas(bytes::width) Name names[margin + Points::capacity + margin];  // By point.
    std::uint16_t liberties[name_limit];                                   // By name.
    Points dilations[name_limit];
  };

  Chains& chains_of(Side side) { return *opaque(&chains_[side]); }

  /// Gives a new stone and the chains that it joins one name, and returns that.
  static long name_chain(Chains& chains, const BitGrid<words>& grid, long point,
                         const ByNeighbour& joined, const Points& members) {
    const long fresh = grid.pair_of(point);
    if constexpr (sizeof(Name) == 1 && bytes::width == 64) {
      rename(chains, members, fresh);  // With masked stores, that costs less than a branch.
      return fresh;
    }
    const auto larger = [](long a, long b) { return a > b ? a : b; };
    const long kept = larger(larger(joined.a, joined.b), larger(joined.c, joined.d));
    const long name = kept | (fresh & -opaque(long{kept == no_chain}));
    chains.name(point) = static_cast<Name>(name);
    // A name that is neither `kept` nor no_chain gives a product above 0.
    const auto differs = [&](long other) { return other * (kept - other); };
    if (differs(joined.a) + differs(joined.b) + differs(joined.c) + differs(joined.d) != 0)
      rename(chains, members, name);
    return name;
  }

  /// Plane number `level` of `at_most`, with a chain put in or taken out.
  static Points with_chain(const Points& plane, int level, const Points& members, long liberties) {
    return (plane - members) | members.masked(count_masks.if_at_most(liberties, level + 1));
  }

  static void rename(Chains& chains, Points members, long name) {
    if constexpr (sizeof(Name) == 1 && bytes::width >= 32) {
      asm("" : "+m"(members));
      bytes::fill_where<Points::capacity>(&chains.name(0), members.data(), static_cast<int>(name));
    } else {
      members.for_each([&](long point) { chains.name(point) = static_cast<Name>(name); });
    }
  }

  /// Returns the point that may not be retaken, or the number of points.
  template <class Removed>
  [[gnu::noinline, gnu::flatten]] long capture(const BitGrid<words>& grid, long point, Side mover,
                                               Removed removed) {
    const Side other = opponent(mover);
    Points dead[1] = {};
    chains_of(other).change_liberties(grid.neighbours(point), 0, dead, 0);
    const bool is_surrounded =
        !((grid.cross(point) - grid.only(point)) & (planes_.empty | planes_.stones[mover])).any();
    const long only_one = remove(grid, dead[0] & planes_.stones[other], other, removed);
    return is_surrounded ? only_one : grid.points();
  }

  template <class Removed>
  [[gnu::noinline]] void commit_suicide(const BitGrid<words>& grid, long point, Side mover,
                                        Removed removed) {
    remove(grid, dilation(mover, point) & planes_.stones[mover], mover, removed);
  }

  /// Takes off whole chains of one colour. Returns the point if it was one stone, and otherwise the
  /// number of points.
  template <class Removed>
  long remove(const BitGrid<words>& grid, const Points& dead, Side side, Removed removed) {
    Chains& losers = chains_of(side);
    Chains& winners = chains_of(opponent(side));
    Points relieved[levels] = {};
    long count = 0;
    long last = 0;
    dead.for_each([&](long point) {
      losers.name(point) = no_chain;
      // In a large chain it pays to skip the stones that touch no enemy.
      if (count < large_chain || winners.has_stone_on(grid.neighbours(point)))
        winners.change_liberties(grid.neighbours(point), 1, relieved, 2);
      removed(side, static_cast<int>(point));
      ++count;
      last = point;
    });
    planes_.stones[side] -= dead;
    planes_.empty |= dead;
#pragma GCC unroll 4
    for (int i = 0; i < levels; ++i) {
      planes_.at_most[i] -= dead | (relieved[i] & planes_.stones[opponent(side)]);
    }
    return count == 1 ? last : grid.points();
  }

  BoardPlanes<words> planes_;
  Chains chains_[2];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
