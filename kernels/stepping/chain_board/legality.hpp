// Every legal stone of a position, under any ko and suicide rule.
#pragma once

#include "hoshi_kernels/stepping.hpp"
#include "stepping/chain_board/history.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int words>
struct Legality {
  Bitboard<words> legal;
  Bitboard<words> banned;  ///< Where only ko or superko forbids a stone.
};

/// `ko` is the point that may not be retaken, or the number of points.
template <int words>
Legality<words> legality(const EventLog<words>& history,
                         const typename EventLog<words>::KoContext& context, Suicide suicide,
                         long ko) {
  using Points = Bitboard<words>;
  const auto& [grid, board, mover, rule] = context;
  Points allowed = board.without_suicide(grid, mover);
  Points banned = grid.only(ko) & allowed;
  if (rule != Ko::simple) banned |= history.among_stones(context, allowed - banned);
  if (suicide != Suicide::forbidden) {
    Points suicides = board.empty - allowed;
    if (suicide != Suicide::any) suicides = suicides & grid.beside(board.stones[mover]);
    if (rule != Ko::simple) banned |= history.among_suicides(context, suicides);
    allowed |= suicides;
  }
  return {allowed - banned, banned};
}

}  // namespace hoshi::kernels::HOSHI_TARGET
