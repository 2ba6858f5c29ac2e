// The board of one game, with the liberties of every chain kept up to date move by move.
//
// A chain is stored as its dilation: a bitboard of its stones and their neighbours. Its stones are
// then the dilation AND its colour, its liberties the dilation AND the empty points, and a merge is
// an OR. A move branches only if it merges two chains or removes stones.
#pragma once

#include <cstdint>
#include <type_traits>

#include "generic/chain_board/board_planes.hpp"
#include "simd/bytes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Masks that depend on a count, which cost one load where a comparison would cost three steps.
class CountMasks {
 public:
  consteval CountMasks() { masks_[origin] = ~std::uint64_t{0}; }

  /// All ones if `count` is `wanted`, which is at most 4.
  std::uint64_t if_equal(long count, int wanted) const { return masks_[origin + count - wanted]; }

 private:
  static constexpr int origin = 4;
  std::uint64_t masks_[origin + max_side * max_side]{};
};

inline constexpr CountMasks count_masks;

/// It keeps the first `levels` planes of BoardPlanes::at_most.
template <int words, int levels>
class ChainBoard {
 public:
  using Points = Bitboard<words>;

  /// A stone that has been looked at but not yet played.
  struct Trial {
    Points dilation;  ///< Of the chain that it would be in.
    long point;
    int name;
    int liberties;  ///< Before any capture.
    bool joins;     ///< Whether a stone of its colour is beside it,
    bool merges;    ///< and whether two chains are.
    bool captures;

    bool is_suicide() const { return liberties == 0 && !captures; }
  };

  const BoardPlanes<words>& planes() const { return planes_; }

  /// The dilations of the chains that the last stone left with exactly 1 or 2 liberties.
  const Points& attacked(int liberties) const { return attacked_[liberties - 1]; }
  /// For a point without a stone of `side`: no points, and more than three liberties.
  const Points& dilation(Side side, long point) const {
    return dilations_[side][name(side, point)];
  }
  int liberties(Side side, long point) const { return chains_[side].liberties[name(side, point)]; }

  /// Sets up a position in which every chain has a liberty.
  void set_up(const Grid<words>& grid, const Planes& stones) {
    const Points black_stones = grid.pack(stones.of[black]);
    const Points white_stones = grid.pack(stones.of[white]);
    reset({{black_stones, white_stones}, grid.all() - black_stones - white_stones, {}});
    find_chains(grid, grid.all());
  }

  /// Takes planes without their chains. Before a move, find_chains() must cover the stones beside
  /// it and beside the stones that it removes.
  void reset(const BoardPlanes<words>& planes) {
    planes_ = planes;
    attacked_[0] = attacked_[1] = Points{};
    for (int side = black; side <= white; ++side) {
      __builtin_memset(chains_[side].names, 0, sizeof(chains_[side].names));
      chains_[side].liberties[no_chain] = no_chain_liberties;
      dilations_[side][no_chain] = Points{};
      found_[side].count = 0;
    }
  }

  /// Finds the chains on some points by flood fill. It may be called once after reset().
  [[gnu::noinline]] void find_chains(const Grid<words>& grid, const Points& points) {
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
        const int name = grid.pair_of(first);
        store_chain(side, name, dilation, (dilation & planes_.empty).count());
        rename(side, dilation & own, name);
        found_[side].names[found_[side].count++] = static_cast<Name>(name);
        rest -= dilation;
      }
    }
  }

  /// Copies a board on which nothing has been played since set_up().
  void copy_start(const ChainBoard& start) {
    planes_ = start.planes_;
    for (int side = black; side <= white; ++side) {
      attacked_[side] = start.attacked_[side];
      chains_[side] = start.chains_[side];
      dilations_[side][no_chain] = Points{};
      for (int i = 0; i < start.found_[side].count; ++i) {
        const int name = start.found_[side].names[i];
        dilations_[side][name] = start.dilations_[side][name];
      }
    }
  }

  /// Sets attacked() as if `side` had just played its stone on this point.
  void recall_last_move(const Grid<words>& grid, int point, Side side) {
    const Adjacent enemies = change_liberties(opponent(side), grid.neighbours(point), 0);
    for (int i = 0; i < 2; ++i) attacked_[i] = enemies.with_liberties(i + 1);
  }

  void pass() { attacked_[0] = attacked_[1] = Points{}; }

  /// For an empty point.
  Trial examine(const Grid<words>& grid, long point, Side mover) const {
    Trial trial{.dilation = grid.cross(point), .point = point};
    unsigned highest = no_chain;
    unsigned lowest = ~0U;  // Less one, so that no_chain wraps round.
    bool captures = false;
    for (const long neighbour : grid.neighbours(point).at) {
      const unsigned own = name(mover, neighbour);
      trial.dilation |= dilations_[mover][own];
      highest = own > highest ? own : highest;
      lowest = own - 1 < lowest ? own - 1 : lowest;
      captures |= liberties(opponent(mover), neighbour) == 1;
    }
    trial.joins = highest != no_chain;
    trial.merges = highest != lowest + 1;
    trial.captures = captures;
    trial.name = static_cast<int>(highest | (grid.pair_of(point) & -unsigned{!trial.joins}));
    trial.liberties = (trial.dilation & planes_.empty).count() - 1;
    return trial;
  }

  /// The number of stones that the trial's chain would have.
  int size_of(const Trial& trial, Side mover) const {
    return (trial.dilation & planes_.stones[mover]).count() + 1;
  }

  /// Plays the stone, whatever the rules say of it, and calls `removed(side, point)` for each stone
  /// that leaves the board. Returns the point that may not be retaken, or the number of points.
  template <class Removed>
  int play(const Grid<words>& grid, const Trial& trial, Side mover, Removed removed) {
    const Side other = opponent(mover);
    const Points stone = grid.only(trial.point);
    planes_.stones[mover] |= stone;
    planes_.empty -= stone;

    const Adjacent enemies = change_liberties(other, grid.neighbours(trial.point), -1);
    for (int i = 0; i < levels; ++i) {
      const Points short_now = enemies.with_liberties(i + 1);
      planes_.at_most[i] |= short_now & planes_.stones[other];
      if (i < 2) attacked_[i] = short_now;
    }
    store_chain(mover, trial.name, trial.dilation, trial.liberties);
    name(mover, trial.point) = static_cast<Name>(trial.name);
    if (trial.merges) rename(mover, trial.dilation & planes_.stones[mover], trial.name);

    if (trial.captures) [[unlikely]] {
      int count = 0;
      int last = 0;
      remove(grid, enemies.with_liberties(0) & planes_.stones[other], other, [&](int point) {
        removed(other, point);
        ++count;
        last = point;
      });
      return (count == 1) & !trial.joins & (trial.liberties == 0) ? last : grid.points();
    }
    if (trial.liberties == 0) [[unlikely]] {
      remove_suicide(grid, trial.dilation & planes_.stones[mover], mover, removed);
    }
    return grid.points();
  }

  /// The bytes at the start of the object that every move reads.
  static constexpr int hot_bytes = sizeof(BoardPlanes<words>) + 2 * sizeof(Points);

  /// Asks the cache for what examine() reads first,
  void prefetch_names(const Grid<words>& grid, int point) const {
    for (int side = black; side <= white; ++side) {
      bytes::prefetch(&chains_[side].names[margin + point - grid.columns()]);
      bytes::prefetch(&chains_[side].names[margin + point + grid.columns()]);
    }
  }

  /// and for what that leads to.
  void prefetch_chains(const Grid<words>& grid, int point, Side mover) const {
    for (const long neighbour : grid.neighbours(point).at) {
      for (const Side side : sides) {
        bytes::prefetch(&dilation(side, neighbour));
        bytes::prefetch(&chains_[side].liberties[name(side, neighbour)]);
      }
    }
    bytes::prefetch(&dilations_[mover][grid.pair_of(point)]);
  }

 private:
  // A chain is named by Grid::pair_of() one of its stones. Two stones of a colour in one pair are
  // in one chain, so names never clash and need no allocator.
  static constexpr int name_limit = Grid<words>::pair_limit;
  using Name = std::conditional_t<name_limit <= 256, std::uint8_t, std::uint16_t>;
  static constexpr int no_chain = 0;
  static constexpr int no_chain_liberties = 8;
  static constexpr int margin = 64;

  struct alignas(bytes::width) Chains {
    Name names[margin + Points::capacity + margin];  // By point.
    std::uint16_t liberties[name_limit];             // By name.
  };

  struct NameList {
    Name names[name_limit];
    int count;
  };

  /// The chains of one colour on the four sides of a point. One may be there several times.
  struct Adjacent {
    Points with_liberties(int count) const {
      Points found{};
      for (int i = 0; i < 4; ++i) {
        found |= dilations[i]->masked(count_masks.if_equal(liberties[i], count));
      }
      return found;
    }

    const Points* dilations[4];
    long liberties[4];
  };

  Name& name(Side side, long point) { return chains_[side].names[margin + point]; }
  Name name(Side side, long point) const { return chains_[side].names[margin + point]; }

  /// All four counts are read before any is written, so each chain changes once.
  Adjacent change_liberties(Side side, const typename Grid<words>::Neighbours& around, int change) {
    Chains& chains = chains_[side];
    Adjacent adjacent;
    long names[4];
    for (int i = 0; i < 4; ++i) {
      names[i] = name(side, around.at[i]);
      adjacent.dilations[i] = &dilations_[side][names[i]];
      adjacent.liberties[i] = chains.liberties[names[i]] + change;
    }
    for (int i = 0; i < 4; ++i) {
      chains.liberties[names[i]] = static_cast<std::uint16_t>(adjacent.liberties[i]);
    }
    chains.liberties[no_chain] = no_chain_liberties;
    return adjacent;
  }

  void store_chain(Side side, int name, const Points& dilation, int liberties) {
    dilations_[side][name] = dilation;
    chains_[side].liberties[name] = static_cast<std::uint16_t>(liberties);
    const Points members = dilation & planes_.stones[side];
    for (int i = 0; i < levels; ++i) {
      planes_.at_most[i] = (planes_.at_most[i] - members) | members.only_if(liberties <= i + 1);
    }
  }

  void rename(Side side, Points members, int new_name) {
    if constexpr (sizeof(Name) == 1 && bytes::width >= 32) {
      asm("" : "+m"(members));
      bytes::fill_where<Points::capacity>(&name(side, 0), members.data(), new_name);
    } else {
      members.for_each([&](int point) { name(side, point) = static_cast<Name>(new_name); });
    }
  }

  /// Takes off whole chains of one colour.
  template <class Removed>
  void remove(const Grid<words>& grid, const Points& dead, Side side, Removed removed) {
    Points relieved[levels] = {};
    dead.for_each([&](int point) {
      name(side, point) = no_chain;
      const Adjacent gainers = change_liberties(opponent(side), grid.neighbours(point), 1);
      for (int i = 0; i < levels; ++i) relieved[i] |= gainers.with_liberties(i + 2);
      removed(point);
    });
    planes_.stones[side] -= dead;
    planes_.empty |= dead;
    for (int i = 0; i < levels; ++i) {
      planes_.at_most[i] -= dead | (relieved[i] & planes_.stones[opponent(side)]);
    }
  }

  template <class Removed>
  [[gnu::noinline]] void remove_suicide(const Grid<words>& grid, Points dead, Side side,
                                        Removed removed) {
    remove(grid, dead, side, [&](int point) { removed(side, point); });
    pass();
  }

  BoardPlanes<words> planes_;
  Points attacked_[2];
  Chains chains_[2];
  Points dilations_[2][name_limit];
  NameList found_[2];  // By find_chains().
};

}  // namespace hoshi::kernels::HOSHI_TARGET
