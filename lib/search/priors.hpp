// Go knowledge as prior wins and losses for the moves of a new node.
#pragma once

#include <array>
#include <optional>

#include "life/playouts/pattern_board.hpp"
#include "life/playouts/rave_tree.hpp"

namespace hoshi::detail::search {

/// What Go knowledge says of the moves in a position, as playouts won and lost before any is run.
class Priors {
 public:
  /// `last` is the stone that the opponent has just played. The position must outlive this object.
  Priors(const life::PatternBoard& position, Color color, std::optional<Point> last);

  /// Returns the prior of a move, which must be legal.
  life::Mean of(Point point) const;

 private:
  void add_tactics(Point point, life::Mean& prior) const;
  void add_place(Point point, life::Mean& prior) const;

  const life::PatternBoard& position_;
  Color color_;
  std::array<PointSet, 3>
      near_last_;  // Within one, two and three steps, where a chain is one step.
  PointSet near_stones_;
};

}  // namespace hoshi::detail::search
