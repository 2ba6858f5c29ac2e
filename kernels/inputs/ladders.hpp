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

  void read(Ladders& ladders, LadderMemory* memory) {
    const Points stones[2] = {grid_.pack(position_.entry.stones.of[black]),
                              grid_.pack(position_.entry.stones.of[white])};
    const Points in_atari = grid_.pack(position_.at_most[0]);
    const long ko = grid_.point_of(position_.ko);
    Points unread = grid_.pack(position_.at_most[1]);
    Points caught{};
    Points ataris[2] = {};
    const auto take = [&](const Reading& reading) {
      unread -= reading.chain;
      caught |= reading.chain.only_if(reading.is_caught);
      ataris[reading.side] |= reading.ataris;
    };

    auto* const known = reinterpret_cast<Readings*>(memory);
    if (known != nullptr) {
      known->move_to({stones[black], stones[white], in_atari, grid_.only(ko)});
      for (int i = 0; i < known->count; ++i) take(known->readings[i]);
    }
    for (int side = 0; side < 2; ++side) {
      for (Points rest; (rest = unread & stones[side]).any();) {
        seen_ = {};
        const Line root{stones[side], stones[side ^ 1], in_atari,
                        flood(grid_.only(rest.first()), rest), ko};
        const bool has_two_liberties = !(root.chain & in_atari).any();
        const Points working = has_two_liberties ? working_ataris(root) : Points{};
        const bool is_lost = has_two_liberties ? working.any() : is_caught(root);
        const Reading reading{root.chain, working, seen_, side, is_lost};
        take(reading);
        if (known != nullptr && known->count < Readings::capacity)
          known->readings[known->count++] = reading;
      }
    }
    grid_.unpack(caught, ladders.stones);
    grid_.unpack(ataris[position_.entry.to_move ^ 1], ladders.moves);
  }

 private:
  /// The fate of one chain, which holds until something changes on the points that were seen.
  struct Reading {
    Points chain;
    Points ataris;
    Points seen;
    int side;
    bool is_caught;
  };

  /// What a LadderMemory holds.
  struct Readings {
    static constexpr int capacity = 30;

    /// Forgets the readings that do not hold on a new board.
    void move_to(const Points (&now)[4]) {
      Points changed{};
      for (int i = 0; i < 4; ++i) {
        changed |= board[i] ^ now[i];
        board[i] = now[i];
      }
      for (int i = count - 1; i >= 0; --i) {
        if ((readings[i].seen & changed).any()) readings[i] = readings[--count];
      }
    }

    Points board[4];  // Each side's stones, those in atari, and the ko.
    Reading readings[capacity];
    int count;
  };
  static_assert(sizeof(Readings) <= sizeof(LadderMemory));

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

  // A reading looks at the board only through these, so they know all that it depends on.
  Points see(const Points& points) {
    seen_ |= points;
    return points;
  }
  Points cross(long point) { return see(grid_.cross(point)); }
  Points sides_of(long point) { return (cross(point) & grid_.all()) - grid_.only(point); }
  Points beside(const Points& some) { return see(grid_.beside(some)); }
  Points flood(const Points& seeds, const Points& within) {
    Points reached = see(seeds) & within;
    for (Points more; (more = (beside(reached) & within) - reached).any();) reached |= more;
    return reached;
  }

  /// Returns the chains of `stones` with one liberty that hold one of `seeds`.
  Points ataris_among(Points seeds, const Points& stones, const Points& empty) {
    Points found{};
    for (Points chain; seeds.any(); seeds -= chain) {
      const long seed = seeds.first();
      chain = grid_.only(seed);
      for (Points around = cross(seed); (around & empty).count() < 2;) {
        const Points more = (around & stones) - chain;
        if (!more.any()) {
          found |= chain;
          break;
        }
        chain |= more;
        around = beside(chain);
      }
    }
    return found;
  }

  /// Plays a move, or returns false if it is a suicide or retakes the ko.
  template <bool by_defender>
  [[gnu::noinline]] bool play(const Line& before, long point, Line& line) {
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
      const Points captured = flood(sides, other & line.in_atari);
      if (!(sides - other).any() && captured.count() == 1) line.ko = captured.first();
      other -= captured;
      line.in_atari -= captured;
      relieved |= beside(captured) & own & line.in_atari;
      changed |= relieved;
    }
    if (relieved.any()) line.in_atari -= flood(relieved, own & line.in_atari);
    own |= stone;

    if (by_defender && (sides & line.chain).any()) line.chain = flood(line.chain | stone, own);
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
    const Points liberties = beside(root.chain) & empty;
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
    const Points around = beside(line.chain);
    const long liberty = (around & empty).first();
    if ((sides_of(liberty) & empty).count() >= 3) return false;

    Line next;
    const auto escapes_at = [&](long point) {
      if (!play<true>(line, point, next)) return false;
      ++nodes_;
      return !attack_works(next, depth + 1);
    };
    if (const Points prey = line.attackers & line.in_atari; (around & prey).any()) {
      Points captures = (beside(flood(around, prey)) & empty) - grid_.only(liberty);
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
    const Points liberties = beside(line.chain) & empty;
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
  [[gnu::noinline]] bool is_dead_in_double_ko(const Line& line, long a, long b) {
    const auto is_useless_ko = [&](long point) {
      const Points sides = sides_of(point);
      if ((sides - line.defenders).any()) return false;
      if (flood(sides, line.defenders & line.in_atari).count() != 1) return false;
      const Points joined = flood(sides, line.defenders);
      return ((beside(joined) & empty_of(line)) - grid_.only(point)).count() <= 2;
    };
    return is_useless_ko(a) && is_useless_ko(b) &&
           !(beside(line.chain) & line.attackers & line.in_atari).any();
  }

  const BitGrid<words>& grid_;
  const TreePosition& position_;
  long max_depth_;  // A line of this length is a cycle, which counts as a capture.
  int nodes_ = 0;
  Points seen_{};
};

inline void read_ladders(Shape shape, const TreePosition& position, Ladders& ladders,
                         LadderMemory* memory) {
  with_bitboard_for(
      shape, [&]<int words>() { LadderReader<words>(shape, position).read(ladders, memory); });
}

}  // namespace hoshi::kernels::HOSHI_TARGET::inputs
