// A position near the end of a game, with the status of its stones, and its independent regions.
#pragma once

#include <optional>
#include <vector>

#include "hoshi/board.hpp"
#include "life/threats.hpp"

namespace hoshi::detail::life {

struct Endgame {
  Board board;
  PointSet dead;
  PointSet exempt;  ///< Living stones that need no defence, or that have none.
  /// All the positions of one finishing share it. Once it is spent, no threat is found.
  Effort* effort = nullptr;

  Stones living() const { return {board.stones().black - dead, board.stones().white - dead}; }
  /// The points without a living stone that reach one colour alone.
  ByColor<PointSet> territory() const;
  /// The empty points that are nobody's territory.
  PointSet neutral_points() const;
  /// The colour's lead in surrounded points and prisoners.
  int lead(Color color) const;

  bool is_legal(Color color, Point point) const {
    return board.check(color, point) == Verdict::legal;
  }
  /// Returns the position after a move. Dead stones that it connects to are alive again.
  Endgame after(Color color, Point point) const;

  /// A threat to the living stones of `color` at `focus`.
  std::optional<Threat> threat_to(Color color, const PointSet& focus) const;
  /// The opponent's stones that the stone on `point` may have put in danger.
  PointSet pressed_by(Point point) const;

  /// The neutral points, in groups whose play does not affect each other. A threat that depends on
  /// more than `largest_link` of them is ignored.
  std::vector<PointSet> independent_regions(int largest_link) const;
};

}  // namespace hoshi::detail::life
