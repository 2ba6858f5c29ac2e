// When a game is ready to end, judged from a network's ownership. A policy alone passes too early
// or too late, as it does not know how its game will be counted.
#pragma once

#include <span>

#include "hoshi/board.hpp"

namespace hoshi::detail::search {

/// A position as it would be counted if both players passed now.
class PresentCount {
 public:
  /// `ownership` has a number for each point in reading order, which is 1 for the mover's points.
  PresentCount(const Board& board, Color mover, std::span<const float> ownership);

  const PointSet& dead() const { return dead_; }

  /// Whether the mover cannot safely take a neutral point, and the ownership leaves no doubt.
  bool is_settled() const { return is_settled_; }
  /// Whether another ownership, which is 1 for the points of `viewer`, leaves no doubt either.
  bool agrees_with(std::span<const float> ownership, Color viewer) const;

 private:
  BoardSize size_;
  PointSet dead_;
  ByColor<PointSet> areas_;
  bool is_settled_ = false;
};

}  // namespace hoshi::detail::search
