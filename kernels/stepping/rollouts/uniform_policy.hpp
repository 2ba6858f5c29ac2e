// The uniform policy for one game at a time. It plays stream 1, as the bit-sliced kernel does.
#pragma once

#include <cstdint>

#include "stepping/rollouts/turn_to_play.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int words>
class UniformPolicy {
 public:
  using Points = Bitboard<words>;
  using Trial = typename TurnToPlay<words>::Board::Trial;

  static bool plays_suicides(const Settings& settings) { return settings.multi_stone_suicide; }

  void begin(const Settings& settings, const BitGrid<words>& /*grid*/, std::uint64_t key) {
    plays_suicides_ = plays_suicides(settings);
    a_ = static_cast<std::uint16_t>(key);
    b_ = static_cast<std::uint16_t>(key >> 16);
    c_ = static_cast<std::uint16_t>(key >> 32);
    counter_ = static_cast<std::uint16_t>(key >> 48);
  }

  void begin_turn(const BitGrid<words>& grid, const TurnToPlay<words>& turn) {
    const BoardPlanes<words>& planes = turn.board.planes();
    const Points& own = planes.stones[turn.mover];
    const Points enclosed = planes.empty - grid.beside(grid.all() - own);
    const Points eyes = enclosed - false_eye_points(grid, planes.stones[opponent(turn.mover)]);
    candidates_ = planes.empty - eyes;
    legal_ = planes.without_suicide(grid, turn.mover) - grid.only(turn.ko);
    if (plays_suicides_) legal_ |= grid.beside(own);
  }

  void bar(const BitGrid<words>& grid, const TurnToPlay<words>& /*turn*/, long point) {
    candidates_ -= grid.only(point);
  }

  /// Every draw is from one class.
  void look(const BitGrid<words>& /*grid*/, const TurnToPlay<words>& /*turn*/) {}
  void weigh() {}
  bool choose(const TurnToPlay<words>& /*turn*/, long& /*point*/) { return false; }

  /// Returns a legal point, or the number of points for a pass. Illegal ones that it meets on the
  /// way become barred.
  long choose_in_class(const BitGrid<words>& grid, const TurnToPlay<words>& /*turn*/) {
    while (candidates_.any()) {
      const int point = candidates_.select([&](int count) { return below(count); });
      if (legal_.has(point)) return point;
      candidates_ -= grid.only(point);
    }
    return grid.points();
  }

  Decision decide(const Trial& /*trial*/) const { return Decision::play; }

 private:
  /// The points with two enemy stones on their diagonals, or on the edge with one.
  static Points false_eye_points(const BitGrid<words>& grid, const Points& enemy) {
    const Points left = grid.from_left(enemy);
    const Points right = grid.from_right(enemy);
    const Points above = grid.from_above(left | right);
    const Points below = grid.from_below(left | right);
    return (above & below) | grid.from_above(left & right) | grid.from_below(left & right) |
           ((above | below) & grid.border());
  }

  /// SFC16, and Lemire's method for an exactly uniform choice.
  int below(int count) {
    while (true) {
      const auto word = static_cast<std::uint16_t>(a_ + b_ + counter_++);
      a_ = static_cast<std::uint16_t>(b_ ^ b_ >> 5);
      b_ = static_cast<std::uint16_t>(c_ * 9);
      c_ = static_cast<std::uint16_t>((c_ << 6 | c_ >> 10) + word);
      const int product = word * count;
      const int low = product & 0xffff;
      if (low >= count || low >= 0x10000 % count) return product >> 16;
    }
  }

  Points candidates_;
  Points legal_;
  std::uint16_t a_, b_, c_, counter_;
  bool plays_suicides_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
