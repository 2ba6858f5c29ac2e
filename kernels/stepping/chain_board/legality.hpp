// Every legal stone of a position, under any ko and suicide rule.
#pragma once

#include "stepping/chain_board/history.hpp"
#include "hoshi_kernels/stepping.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int words>
struct Legality {
  Bitboard<words> legal;
  Bitboard<words> banned;  ///< Where only ko or superko forbids a stone.
};

/// `ko` is the point that may not be retaken, or the number of points.
template <int words>
Legality<words> legality(const History<words>& history,
                         const typename History<words>::Question& question, Suicide suicide,
                         long ko) {
  using Points = Bitboard<words>;
  const auto& [grid, board, mover, rule] = question;
  Points allowed = board.without_suicide(grid, mover);
  Points banned = grid.only(ko) & allowed;
  if (rule != Ko::simple) banned |= history.among_stones(question, allowed - banned);
  if (suicide != Suicide::forbidden) {
    Points suicides = board.empty - allowed;
    if (suicide != Suicide::any) suicides = suicides & grid.beside(board.stones[mover]);
    if (rule != Ko::simple) banned |= history.among_suicides(question, suicides);
    allowed |= suicides;
  }
  return {allowed - banned, banned};
}

}  // namespace hoshi::kernels::HOSHI_TARGET
