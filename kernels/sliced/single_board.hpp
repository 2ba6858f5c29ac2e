// One game's board, taken out of its lane, on which logged moves can be made and taken back.
#pragma once

#include "sliced/step_log.hpp"
#include "stepping/chain_board/grid.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <class G>
class SingleBoard {
 public:
  using Grid = BitGrid<bitboard_words(G::limit* G::limit)>;

  SingleBoard(const Grid& grid, const Planes& stones)
      : grid_(grid), stones_{grid.pack(stones.of[black]), grid.pack(stones.of[white])} {}

  bool has(int side, Vertex vertex) const { return stones_[side].has(grid_.point_of(vertex)); }

  bool is_within(const SingleBoard& other) const {
    return !((stones_[black] - other.stones_[black]) | (stones_[white] - other.stones_[white]))
                .any();
  }

  void play(int side, LoggedMove move) {
    stones_[side] |= stone_of(move);
    const int loser = loser_of(side, move);
    stones_[loser] -= grid_.flood(seeds_of(move), stones_[loser]);
  }

  /// The chains that a move removed had no liberty, so each has left an empty region of its shape.
  void undo(int side, LoggedMove move) {
    stones_[loser_of(side, move)] |=
        grid_.flood(seeds_of(move), grid_.all() - (stones_[black] | stones_[white]));
    stones_[side] -= stone_of(move);
  }

 private:
  using Points = typename Grid::Points;

  static int loser_of(int side, LoggedMove move) {
    return side ^ int { !move.is(LoggedMove::suicide) };
  }

  Points stone_of(LoggedMove move) const { return grid_.only(grid_.point_of(move.vertex())); }

  /// A point of each chain that the move removes.
  Points seeds_of(LoggedMove move) const {
    const Points stone = stone_of(move);
    return grid_.from_below(stone).only_if(move.is(LoggedMove::captured_up)) |
           grid_.from_above(stone).only_if(move.is(LoggedMove::captured_down)) |
           (stone >> 1).only_if(move.is(LoggedMove::captured_left)) |
           (stone << 1).only_if(move.is(LoggedMove::captured_right)) |
           stone.only_if(move.is(LoggedMove::suicide));
  }

  const Grid& grid_;
  Points stones_[2];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
