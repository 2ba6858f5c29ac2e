// Stream 3's retirement of eyes, for one game. lib/reference/retirement.hpp explains the rule.
#pragma once

#include "single/board.hpp"

namespace hoshi::kernels::HOSHI_TARGET::single {

inline constexpr int corners[] = {-stride - 1, -stride + 1, stride - 1, stride + 1};

class Retirement {
 public:
  void clear(Shape shape) {
    is_line_ = shape.columns == 1 || shape.rows == 1;
    __builtin_memset(marks_, none, sizeof marks_);
    __builtin_memset(is_immortal_, 0, sizeof is_immortal_);
  }

  /// Takes note of a stone.
  void forget(int point) { marks_[point] = none; }

  /// Takes note of an enclosed point that was refused, and says whether it retires.
  bool retires(const Board& board, const Attempt& attempt) {
    if (is_line_) return false;
    const SideSet stones = attempt.own | attempt.enemy;
    const int owner = stone_of(attempt.side ^ int{attempt.own == 0});
    int doubtful = int{__builtin_popcountll(stones) < 4};
    int half_sealed_corners = 0;
    for (const int step : corners) {
      const int corner = attempt.point + step;
      doubtful += (board[corner] != owner) & (board[corner] != wall) & (marks_[corner] < sealed);
      half_sealed_corners += marks_[corner] == half_sealed;
    }

    Mark& mark = marks_[attempt.point];
    if (mark < sealed && half_sealed_corners > 0 && doubtful - half_sealed_corners < 2) {
      mark = retired;
      return true;
    }
    mark = doubtful < 2 ? sealed : doubtful == 2 ? byte_lanes::max(mark, half_sealed) : mark;
    for (SideSet rest = stones; rest != 0;) {
      if (!is_immortal(board, attempt.point + take_side(rest))) return false;
    }
    mark = doubtful < 2 ? retired : sealed;
    return mark == retired;
  }

 private:
  enum Mark : std::uint8_t { none, half_sealed, sealed, retired };

  /// Whether the chain on a point touches a retired point, or two sealed ones.
  bool is_immortal(const Board& board, int point) {
    bool& is_known = is_immortal_[board.chain_of(point)];
    int first_sealed = no_stone;
    return is_known = is_known || board.any_stone(point, [&](int stone) {
      for (const int step : sides) {
        if (marks_[stone + step] < sealed) continue;
        if (first_sealed == no_stone) first_sealed = stone + step;
        if (marks_[stone + step] == retired || stone + step != first_sealed) return true;
      }
      return false;
    });
  }

  bool is_line_;
  Mark marks_[cell_count];
  bool is_immortal_[cell_count];  // By the stone that stands for a chain.
};

}  // namespace hoshi::kernels::HOSHI_TARGET::single
