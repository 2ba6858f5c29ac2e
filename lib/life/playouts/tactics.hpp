// What a playout policy needs to know about liberties and eye shapes.
#pragma once

#include <array>
#include <optional>

#include "life/playouts/pattern_board.hpp"

namespace hoshi::detail::life {

/// Up to six distinct points. In a playout it is far quicker to count and walk than a PointSet.
class PointList {
 public:
  static constexpr int capacity = 6;

  bool contains(Point point) const {
    bool found = false;
    for (int i = 0; i < capacity; ++i) found |= (i < size_) & (points_[i] == point);
    return found;
  }
  /// Returns false if the point is new and there is no room for it.
  bool insert(Point point) {
    if (contains(point)) return true;
    if (size_ == capacity) return false;
    points_[size_++] = point;
    return true;
  }

  int size() const { return size_; }
  Point operator[](int index) const { return points_[index]; }
  const Point* begin() const { return points_.data(); }
  const Point* end() const { return points_.data() + size_; }

 private:
  std::array<Point, capacity> points_;
  int size_ = 0;
};

/// The liberties of a chain, or as many as fit.
PointList liberties_of(const PatternBoard& position, Point stone);

/// Stones of the opposing chains beside a chain that have just so many liberties.
PointList weak_neighbors(const PatternBoard& position, Point stone, int liberties);

/// Whether an empty point is the last liberty of a chain of `owner`'s.
bool touches_atari(const PatternBoard& position, Color owner, Point point);

/// The liberties that a stone on an empty point would have, counted no further than `enough`.
/// Of the points that it would clear, only those beside it count.
int liberties_after(const PatternBoard& position, Color color, Point point, int enough);

/// Whether a self-atari can serve to kill: a throw-in, or a shape that leaves one eye (nakade).
/// Any other only gives stones away, and is how a playout would lose a seki.
bool is_useful_sacrifice(const PatternBoard& position, Color color, Point point);

/// Whether a move is an atari on a nakade in the mover's only eye space. Left alone that is a seki;
/// taking the stones leaves one eye.
bool forces_fatal_capture(const PatternBoard& position, Color color, Point point);

/// If a point lies in a small space that `owner` encloses, perhaps with the opponent's stones in
/// it: the empty point that best divides that space into two eyes.
std::optional<Point> vital_point(const PatternBoard& position, Color owner, Point point);

}  // namespace hoshi::detail::life
