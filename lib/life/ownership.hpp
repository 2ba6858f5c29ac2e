// Averages the ownership of points over playouts.
#pragma once

#include <vector>

#include "life/playouts/pattern_board.hpp"

namespace hoshi::detail::life {

/// 1 for Black, -1 for White, and 0 for neither.
inline int sign(std::optional<Color> owner) { return !owner ? 0 : owner == Color::black ? 1 : -1; }

/// How surely stones of a colour keep their points, from 0 to 1, given Black's `lead` on each.
template <class Lead>
double survival(Color color, const PointSet& stones, Lead lead) {
  double sum = 0;
  int count = 0;
  for (const Point stone : stones) {
    sum += lead(stone);
    ++count;
  }
  return (1 + sign(color) * sum / count) / 2;
}

/// Who owned each point at the end of some playouts.
class Ownership {
 public:
  explicit Ownership(BoardSize size) : size_(size), leads_(size.points()) {}

  /// Counts the given points of one more finished playout.
  void add(const PatternBoard& end, const PointSet& points) {
    ++playouts_;
    for (const Point point : points) leads_[size_.index(point)] += sign(end.owner(point));
  }

  /// Counts one more game, which ended with these areas.
  void add(const ByColor<PointSet>& owned) {
    ++playouts_;
    for (const Color color : {Color::black, Color::white}) {
      for (const Point point : owned[color]) leads_[size_.index(point)] += sign(color);
    }
  }

  int count() const { return playouts_; }

  /// From 1 if the point was always Black's to -1 if it was always White's.
  double at(Point point) const {
    return playouts_ == 0 ? 0 : static_cast<double>(leads_[size_.index(point)]) / playouts_;
  }

 private:
  BoardSize size_;
  std::vector<int> leads_;
  int playouts_ = 0;
};

}  // namespace hoshi::detail::life
