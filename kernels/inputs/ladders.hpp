// Ladders as KataGo defines them. The attacker may give either atari, and the defender may extend
// or capture a neighbour. The defender wins every ko but a double ko.
#pragma once

#include "hoshi_kernels/inputs.hpp"
#include "stepping/chain_board/grid.hpp"

namespace hoshi::kernels::HOSHI_TARGET::inputs {

template <int words>
class LadderReader {
 public:
  using Points = Bitboard<words>;

  LadderReader(Shape shape, const TreePosition& position)
      : grid_(BitGrid<words>::of(shape)), position_(position), max_depth_(grid_.points() * 3 / 2) {}

  void read(Ladders& ladders) {
    const Points stones[2] = {grid_.pack(position_.entry.stones.of[black]),
                              grid_.pack(position_.entry.stones.of[white])};
    const Points in_atari = grid_.pack(position_.at_most[0]);
    const Points weak = grid_.pack(position_.at_most[1]);
    Points caught{};
    Points moves{};
    for (int side = 0; side < 2; ++side) {
      Line root{stones[side], stones[side ^ 1], in_atari, {}, grid_.point_of(position_.ko)};
      for (Points rest = weak & root.defenders; rest.any(); rest -= root.chain) {
        root.chain = grid_.flood(grid_.only(rest.first()), rest);
        if ((root.chain & in_atari).any()) {
          if (is_caught(root)) caught |= root.chain;
        } else if (const Points ataris = working_ataris(root); ataris.any()) {
          caught |= root.chain;
          if (side != position_.entry.to_move) moves |= ataris;
        }
      }
    }
    grid_.unpack(caught, ladders.stones);
    grid_.unpack(moves, ladders.moves);
  }

 private:
  /// A ladder that takes more moves than this to read counts as broken.
  static constexpr int node_budget = 25'000;

  /// The board after some moves of a ladder.
  struct Line {
    Points defenders;
    Points attackers;
    Points in_atari;  // Of both colours.
    Points chain;     // The one that is chased.
    long ko;
  };

  Points empty_of(const Line& line) const { return grid_.all() - line.defenders - line.attackers; }
  Points sides_of(long point) const {
    return (grid_.cross(point) & grid_.all()) - grid_.only(point);
  }

  /// Returns the chains of `stones` with one liberty that hold one of `seeds`.
  Points ataris_among(Points seeds, const Points& stones, const Points& empty) const {
    Points found{};
    for (Points chain; seeds.any(); seeds -= chain) {
      const long seed = seeds.first();
      chain = grid_.only(seed);
      for (Points around = grid_.cross(seed); (around & empty).count() < 2;) {
        const Points more = (around & stones) - chain;
        if (!more.any()) {
          found |= chain;
          break;
        }
        chain |= more;
        around = grid_.beside(chain);
      }
    }
    return found;
  }

  /// Plays a move, or returns false if it is a suicide or retakes the ko.
  template <bool by_defender>
  [[gnu::noinline]] bool play(const Line& before, long point, Line& line) const {
    line = before;
    Points& own = by_defender ? line.defenders : line.attackers;
    Points& other = by_defender ? line.attackers : line.defenders;
    const Points stone = grid_.only(point);
    const Points sides = sides_of(point);
    const bool captures = (sides & other & line.in_atari).any();
    if (point == line.ko || (!captures && !(sides - other - line.in_atari).any())) return false;

    line.ko = grid_.points();
    Points relieved = sides & own & line.in_atari;
    Points changed = stone;
    if (captures) {
      const Points captured = grid_.flood(sides, other & line.in_atari);
      if (!(sides - other).any() && captured.count() == 1) line.ko = captured.first();
      other -= captured;
      line.in_atari -= captured;
      relieved |= grid_.beside(captured) & own & line.in_atari;
      changed |= relieved;
    }
    if (relieved.any()) line.in_atari -= grid_.flood(relieved, own & line.in_atari);
    own |= stone;

    if (by_defender && (sides & line.chain).any())
      line.chain = grid_.flood(line.chain | stone, own);
    if (!by_defender) line.in_atari |= line.chain;
    // The defender's own chain needs no mark, as the line ends unless it has two liberties.
    const Points empty = empty_of(line);
    line.in_atari |= ataris_among(changed - line.chain, own, empty) |
                     ataris_among((sides & other) - line.chain, other, empty);
    return true;
  }

  /// Whether the chain, which is in atari, is lost although the defender moves first.
  bool is_caught(Line line) {
    line.ko = grid_.points();
    nodes_ = 0;
    return defence_fails(line, 0) && nodes_ < node_budget;
  }

  /// Returns the liberties, of the chain's two, on which the attacker starts a ladder that works.
  Points working_ataris(const Line& root) {
    const Points empty = empty_of(root);
    const Points liberties = grid_.beside(root.chain) & empty;
    Points working{};
    liberties.for_each([&](long point) {
      const Points stone = grid_.only(point);
      if (((sides_of((liberties - stone).first()) & empty) - stone).count() >= 3) return;
      if (Line next; play<false>(root, point, next) && is_caught(next)) working |= stone;
    });
    return working;
  }

  /// The chain has one liberty, and the defender is to move.
  bool defence_fails(const Line& line, long depth) {
    if (depth >= max_depth_) return true;
    if (nodes_ >= node_budget || line.ko != grid_.points()) return false;
    const Points empty = empty_of(line);
    const Points around = grid_.beside(line.chain);
    const long liberty = (around & empty).first();
    if ((sides_of(liberty) & empty).count() >= 3) return false;

    Line next;
    const auto escapes_at = [&](long point) {
      if (!play<true>(line, point, next)) return false;
      ++nodes_;
      return !attack_works(next, depth + 1);
    };
    if (const Points prey = line.attackers & line.in_atari; (around & prey).any()) {
      Points captures = (grid_.beside(grid_.flood(around, prey)) & empty) - grid_.only(liberty);
      for (; captures.any(); captures -= grid_.only(captures.first())) {
        if (escapes_at(captures.first())) return false;
      }
    }
    return !escapes_at(liberty);
  }

  /// The attacker is to move.
  bool attack_works(const Line& line, long depth) {
    if (depth >= max_depth_) return true;
    if (nodes_ >= node_budget) return false;
    const Points empty = empty_of(line);
    const Points liberties = grid_.beside(line.chain) & empty;
    if (const int count = liberties.count(); count != 2) return count < 2;

    const long a = liberties.first();
    const long b = (liberties - grid_.only(a)).first();
    // The defender gets these liberties by extending there, once the other point is filled.
    const int room_at_a = ((sides_of(a) & empty) - liberties).count();
    const int room_at_b = ((sides_of(b) & empty) - liberties).count();
    if (room_at_a + room_at_b == 0 && is_dead_in_double_ko(line, a, b)) return true;

    Line next;
    const auto works_at = [&](long point, int room_left) {
      if (room_left >= 3 || !play<false>(line, point, next)) return false;
      ++nodes_;
      return defence_fails(next, depth + 1);
    };
    return room_at_a >= room_at_b ? works_at(a, room_at_b) || works_at(b, room_at_a)
                                  : works_at(b, room_at_a) || works_at(a, room_at_b);
  }

  /// Whether both liberties are kos that gain nothing by being filled, and no attacker is in atari.
  [[gnu::noinline]] bool is_dead_in_double_ko(const Line& line, long a, long b) const {
    const auto is_useless_ko = [&](long point) {
      const Points sides = sides_of(point);
      if ((sides - line.defenders).any()) return false;
      if (grid_.flood(sides, line.defenders & line.in_atari).count() != 1) return false;
      const Points joined = grid_.flood(sides, line.defenders);
      return ((grid_.beside(joined) & empty_of(line)) - grid_.only(point)).count() <= 2;
    };
    return is_useless_ko(a) && is_useless_ko(b) &&
           !(grid_.beside(line.chain) & line.attackers & line.in_atari).any();
  }

  const BitGrid<words>& grid_;
  const TreePosition& position_;
  long max_depth_;  // A line of this length is a cycle, which counts as a capture.
  int nodes_ = 0;
};

inline void read_ladders(Shape shape, const TreePosition& position, Ladders& ladders) {
  with_bitboard_for(shape,
                    [&]<int words>() { LadderReader<words>(shape, position).read(ladders); });
}

}  // namespace hoshi::kernels::HOSHI_TARGET::inputs
