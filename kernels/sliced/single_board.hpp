// One game's board, taken out of its lane, on which recorded moves can be made and taken back.
#pragma once

#include "sliced/step_log.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <class G>
class SingleBoard {
 public:
  SingleBoard(G geometry, const Boards<G>& boards, int lane) : geometry_(geometry) {
    boards.read(lane, stones_);
  }

  const Planes& stones() const { return stones_; }

  bool equals(const Planes& other) const {
    std::uint32_t difference = 0;
    for (int row = 0; row < geometry_.rows(); ++row) {
      difference |= (stones_.of[black].row[row] ^ other.of[black].row[row]) |
                    (stones_.of[white].row[row] ^ other.of[white].row[row]);
    }
    return difference == 0;
  }

  bool is_within(const Planes& other) const {
    std::uint32_t outside = 0;
    for (int row = 0; row < geometry_.rows(); ++row) {
      outside |= (stones_.of[black].row[row] & ~other.of[black].row[row]) |
                 (stones_.of[white].row[row] & ~other.of[white].row[row]);
    }
    return outside == 0;
  }

  void play(int side, LoggedMove move) {
    toggle(side, move);
    toggle_removed(side, move, [&](int loser, int row) { return stones_.of[loser].row[row]; });
  }

  /// The chains that a move removed had no liberty, so each has left an empty region of its shape.
  void undo(int side, LoggedMove move) {
    if (move.is_pass()) return;
    toggle_removed(side, move, [&](int, int row) {
      return geometry_.full_row() & ~(stones_.of[black].row[row] | stones_.of[white].row[row]);
    });
    toggle(side, move);
  }

 private:
  void toggle(int side, LoggedMove move) {
    stones_.of[side].row[move.row()] ^= 1U << move.column();
  }

  /// Toggles the loser's stones on the regions of `within(loser, row)` where the move removes some.
  template <class Within>
  void toggle_removed(int side, LoggedMove move, Within within) {
    if (!move.captures() && !move.is(LoggedMove::suicide)) return;
    const int loser = move.captures() ? 1 - side : side;
    const std::uint32_t point = 1U << move.column();
    const auto seed = [&](LoggedMove::Flag flag, std::uint32_t bit) {
      return move.is(flag) ? bit : 0;
    };

    std::uint32_t padded[G::limit + 2] = {};
    std::uint32_t* const region = padded + 1;
    region[move.row() - 1] = seed(LoggedMove::captured_up, point);
    region[move.row() + 1] = seed(LoggedMove::captured_down, point);
    region[move.row()] = seed(LoggedMove::captured_left, point >> 1) |
                         seed(LoggedMove::captured_right, point << 1) |
                         seed(LoggedMove::suicide, point);
    // Most regions are small, so only the rows that it has reached, and one more, are looked at.
    int top = move.row() > 0 ? move.row() - 1 : 0;
    int bottom = move.row() + 1 < geometry_.rows() ? move.row() + 1 : move.row();
    for (std::uint32_t grown = 1; grown != 0;) {
      grown = 0;
      top -= top > 0 && region[top] != 0;
      bottom += bottom + 1 < geometry_.rows() && region[bottom] != 0;
      for (int row = top; row <= bottom; ++row) {
        const std::uint32_t beside =
            region[row - 1] | region[row + 1] | region[row] << 1 | region[row] >> 1;
        const std::uint32_t found = beside & within(loser, row) & ~region[row];
        region[row] |= found;
        grown |= found;
      }
    }
    for (int row = top; row <= bottom; ++row) stones_.of[loser].row[row] ^= region[row];
  }

  G geometry_;
  Planes stones_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
