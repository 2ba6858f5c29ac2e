// The stones of one game, and the liberties of their chains.
//
// A chain is kept as its *reach*: its stones and their neighbours. Its stones are then the reach
// AND its colour, its liberties the reach AND the empty points, and a merge is an OR.
#pragma once

#include <cstdint>

#include "generic/stepping/bitboard.hpp"
#include "simd/bytes.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

inline Side opponent(Side side) { return static_cast<Side>(side ^ 1); }

template <int words>
class Chains {
 public:
  using Points = Bitboard<words>;

  /// About how much of the object, at its end, a move reads only here and there.
  static constexpr int bytes_by_point = 2 * (2 * Points::capacity + 2 * max_side);

  /// Empties the board. `reaches` has room for one more than the points.
  void clear(const Grid<words>& grid, Points* reaches, bool keeps_liberties) {
    keeps_liberties_ = keeps_liberties;
    stones_[black] = stones_[white] = Points{};
    empty_ = grid.all;
    for (Points& plane : short_of_) plane = Points{};
    reaches_ = reaches;
    reaches_[nobody] = Points{};
    for (int point = -grid.columns; point <= grid.points + grid.columns; ++point) {
      label(point) = nobody;
    }
    // Names are reused, the last one freed first, so that few reaches are ever in the cache.
    spare_count_ = grid.points;
    for (int i = 0; i < grid.points; ++i) spare_[i] = static_cast<Label>(grid.points - i);
  }

  const Points& stones(Side side) const { return stones_[side]; }
  const Points& empty() const { return empty_; }

  /// The stones with at most so many liberties, from 1, and perhaps some empty points.
  /// Beyond 1 it needs `keeps_liberties`.
  const Points& with_at_most(int liberties) const { return short_of_[liberties - 1]; }

  /// The stones of `side` beside an empty point, with their chains, that have no other liberty.
  Points hanging_on(const Grid<words>& grid, int point, Side side) const {
    Points reach{};
    for (const int near : neighbours(grid, point).at) reach |= reaches_[name_of(side, label(near))];
    return reach & stones_[side] & with_at_most(1);
  }

  /// The liberties of the chain on a point.
  Points liberties(int point) const { return reaches_[label(point) >> 1] & empty_; }

  /// Plays on an empty point, whatever the rules say of it. Returns the stones that leave the
  /// board: the opponent's, or after a suicide the mover's, with the new one among them.
  Points place(const Grid<words>& grid, int point, Side mover) {
    const Side other = opponent(mover);
    const Neighbours near = neighbours(grid, point);
    unsigned enemies = 0;
    for (int i = 0; i < 4; ++i) enemies |= (name_of(other, label(near.at[i])) != nobody) << i;
    const int name = join(grid, point, near, mover);

    Points removed{};
    for (; enemies != 0; enemies &= enemies - 1) {
      const int enemy = label(near.at[__builtin_ctz(enemies)]) >> 1;
      if (rate(enemy, other) == 0 && enemy != nobody) removed |= remove(enemy, other);
    }
    if (rate(name, mover) == 0) removed = remove(name, mover);
    return removed;
  }

  /// The point that may not be retaken, if any, after place() has returned `removed`.
  Points ko(int point, Side mover, const Points& removed) const {
    const Points stone = Points::of(point);
    const Points around = reaches_[label(point) >> 1] & (stones_[mover] | empty_);
    return removed.only_if((removed.count() == 1) & (around == (stone | removed)));
  }

  /// Asks the cache for what place() reads first.
  void prefetch_labels(const Grid<words>& grid, int point) const {
    bytes::prefetch(&label(point - grid.columns));
    bytes::prefetch(&label(point));
    bytes::prefetch(&label(point + grid.columns));
  }

  /// And for what that leads to.
  void prefetch_reaches(const Grid<words>& grid, int point) const {
    const int offsets[] = {-grid.columns, -1, 1, grid.columns};
    for (const int offset : offsets) bytes::prefetch(&reaches_[label(point + offset) >> 1]);
    bytes::prefetch(&reaches_[spare_[spare_count_ - 1]]);
  }

 private:
  /// A chain's name, doubled, plus its side.
  using Label = std::uint16_t;
  static constexpr int nobody = 0;  // The label of an empty point, and the name of no chain.

  /// Where one is missing, a place without a label stands in for it.
  struct Neighbours {
    int at[4];
  };

  static Neighbours neighbours(const Grid<words>& grid, int point) {
    return {{point - grid.columns, grid.has_left.has(point) ? point - 1 : -1,
             grid.has_right.has(point) ? point + 1 : -1, point + grid.columns}};
  }

  static int name_of(Side side, int label) { return (label >> 1) & -((label ^ side ^ 1) & 1); }

  Label& label(int point) { return labels_[point + max_side]; }
  const Label& label(int point) const { return labels_[point + max_side]; }

  /// Adds a stone to the chains beside it, and returns the name of the whole.
  int join(const Grid<words>& grid, int point, const Neighbours& near, Side side) {
    const Points stone = Points::of(point);
    Points reach = stone | grid.beside(stone);
    int friends[4];
    int name = nobody;
    for (int i = 0; i < 4; ++i) {
      friends[i] = name_of(side, label(near.at[i]));
      reach |= reaches_[friends[i]];
      name = friends[i] > name ? friends[i] : name;
    }
    bool merges = false;
    for (const int other : friends) merges |= (other != nobody) & (other != name);
    if (merges) name = merge(near, name, side);

    const int is_new = name == nobody ? 1 : 0;
    name += is_new * spare_[spare_count_ - 1];
    spare_count_ -= is_new;
    reaches_[name] = reach;
    label(point) = static_cast<Label>(2 * name + side);
    stones_[side] |= stone;
    empty_ -= stone;
    return name;
  }

  /// Gives the chains of `side` among some neighbours one name, that of the largest.
  int merge(const Neighbours& near, int name, Side side) {
    for (const int point : near.at) {
      int absorbed = name_of(side, label(point));
      if (absorbed == nobody || absorbed == name) continue;
      const Points both = reaches_[absorbed] | reaches_[name];
      if (reaches_[absorbed].count() > reaches_[name].count()) {
        const int larger = absorbed;
        absorbed = name;
        name = larger;
      }
      // Chains that meet only at the new stone do not reach each other's stones.
      retire(absorbed, reaches_[absorbed] & stones_[side], static_cast<Label>(2 * name + side));
      reaches_[name] = both;
    }
    return name;
  }

  void retire(int name, const Points& members, Label new_label) {
    members.for_each([&](int point) { label(point) = new_label; });
    spare_[spare_count_++] = static_cast<Label>(name);
  }

  /// Counts a chain's liberties, as far as they are told apart, and records that on its stones.
  int rate(int name, Side side) {
    const Points members = reaches_[name] & stones_[side];
    const Points open = reaches_[name] & empty_;
    const int liberties = words <= 2 || keeps_liberties_ ? open.count() : open.count_to_two();
    const auto record = [&](int i) {
      short_of_[i] = (short_of_[i] - members) | members.only_if(liberties <= i + 1);
    };
    record(0);
    for (int i = 1; keeps_liberties_ && i < liberties_told_apart; ++i) record(i);
    return liberties;
  }

  /// Takes a chain off, and returns its stones.
  Points remove(int name, Side side) {
    const Points members = reaches_[name] & stones_[side];
    stones_[side] -= members;
    empty_ |= members;
    retire(name, members, nobody);

    const Side other = opponent(side);
    for (Points relieved = reaches_[name] & stones_[other]; relieved.any();) {
      const int neighbour = label(relieved.first()) >> 1;
      rate(neighbour, other);
      relieved -= reaches_[neighbour];
    }
    return members;
  }

  Points* reaches_;  // By name.
  int spare_count_;
  bool keeps_liberties_;
  Points stones_[2];
  Points empty_;
  Points short_of_[liberties_told_apart];
  Label spare_[Points::capacity];
  Label labels_[Points::capacity + 2 * max_side + 1];
};

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
