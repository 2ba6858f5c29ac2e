#include "life/playouts/tactics.hpp"

#include <algorithm>
#include <cstdlib>

namespace hoshi::detail::life {
namespace {

constexpr int largest_nakade = 6;
static_assert(PointList::capacity == largest_nakade);

/// Calls `visit` on the stones of a chain, nearest first, for as long as it returns true.
template <class Visit>
void walk_chain(const PatternBoard& position, Point first, Visit visit) {
  const Content own = position.at(first);
  PointSet seen{first};
  std::array<std::uint16_t, max_side * max_side> queue;  // Not Points: those would be cleared.
  int size = 0;
  Point stone = first;
  for (int next = 0; visit(stone); stone = std::bit_cast<Point>(queue[next++])) {
    for (const int side : position.around(stone).sides_with(own)) {
      const Point beside = step(stone, side);
      if (seen.contains(beside)) continue;
      seen.insert(beside);
      queue[size++] = std::bit_cast<std::uint16_t>(beside);
    }
    if (next == size) return;
  }
}

/// A few connected points: an eye space, or stones that will leave one when they are captured.
class Shape {
 public:
  /// The points joined to `first` that hold one of two contents; nothing if no nakade is so large.
  static std::optional<Shape> grow(const PatternBoard& position, Point first, Content a,
                                   Content b) {
    Shape shape;
    shape.points_.insert(first);
    for (int next = 0; next < shape.points_.size(); ++next) {
      const Point point = shape.points_[next];
      const Pattern pattern = position.around(point);
      for (const int side : pattern.sides_with(a) | pattern.sides_with(b)) {
        if (!shape.points_.insert(step(point, side))) return std::nullopt;
      }
    }
    return shape;
  }

  const PointList& points() const { return points_; }

  /// How many neighbours a point has in the shape.
  int degree(Point point) const {
    int count = 0;
    for (const Point other : points_) count += are_beside(point, other) ? 1 : 0;
    return count;
  }

  /// The degree, with ties broken by the degrees of the neighbours.
  int centrality(Point point) const {
    int sum = 0;
    for (const Point other : points_) sum += are_beside(point, other) ? 16 + degree(other) : 0;
    return sum;
  }

  /// Whether a space of this shape gives one eye at most, if the attacker plays first.
  bool is_nakade(const PatternBoard& position) const {
    if (points_.size() <= 3) return true;
    int widest = 0;
    int degrees = 0;
    bool bends_in_corner = false;
    for (const Point point : points_) {
      const int neighbors = degree(point);
      widest = std::max(widest, neighbors);
      degrees += neighbors;
      bends_in_corner |= neighbors == 2 && position.around(point).sides(Content::edge) == 2;
    }
    const bool has_square = degrees >= 2 * points_.size();
    switch (points_.size()) {
      case 4: return widest == 3 || has_square || bends_in_corner;
      case 5: return widest == 4 || has_square;
      default: return widest == 4 && has_square;
    }
  }

 private:
  static bool are_beside(Point a, Point b) {
    return std::abs(a.column() - b.column()) + std::abs(a.row() - b.row()) == 1;
  }

  PointList points_;
};

/// A quick flood from the centre of a window, which rules out most spaces without walking them.
bool is_too_large(std::uint64_t window) {
  std::uint64_t reached = std::uint64_t{1} << (8 * 3 + 3);
  for (int steps = 0; steps < largest_nakade; ++steps) {
    reached |= (reached << 1 | reached >> 1 | reached << 8 | reached >> 8) & window;
  }
  for (int points = 0; points < largest_nakade; ++points) reached &= reached - 1;
  return reached != 0;
}

/// Whether a point would be in an eye of `owner`'s, once the `captured` stones are gone.
bool would_be_eye(const PatternBoard& position, Color owner, Point point,
                  const PointList& captured) {
  Pattern pattern = position.around(point);
  if (!pattern.is_enclosed_by(owner)) return !is_too_large(position.window_without(owner, point));
  for (int diagonal = side_count; diagonal < direction_count; ++diagonal) {
    if (captured.contains(step(point, diagonal))) pattern.set(diagonal, Content::empty);
  }
  return pattern.is_eye_of(owner);
}

/// Stones in the opponent's eye space.
struct InsideStones {
  PointList stones;
  PointList liberties;
};

/// Whether the chains round `inside_stones` have no other eye, and at most `spare` other liberties
/// each.
bool is_only_eye(const PatternBoard& position, Color owner, const InsideStones& inside_stones,
                 int spare) {
  for (const Point inside_stone : inside_stones.stones) {
    for (const int side : position.around(inside_stone).sides_with(content_of(owner))) {
      const Point wall = step(inside_stone, side);
      if (position.board().liberties(wall) > inside_stones.liberties.size() + spare) return false;
      int outside = 0;
      for (const Point liberty : liberties_of(position, wall)) {
        if (inside_stones.liberties.contains(liberty)) continue;
        if (++outside > spare) return false;
        // Two stones are thrown in to make an eye false, whatever other eyes there are.
        if (inside_stones.stones.size() > 2 &&
            would_be_eye(position, owner, liberty, inside_stones.stones))
          return false;
      }
    }
  }
  return true;
}

}  // namespace

PointList liberties_of(const PatternBoard& position, Point stone) {
  const int wanted = std::min(position.board().liberties(stone), PointList::capacity);
  PointList found;
  walk_chain(position, stone, [&](Point member) {
    for (const int side : position.around(member).sides_with(Content::empty)) {
      found.insert(step(member, side));
    }
    return found.size() < wanted;
  });
  return found;
}

PointList weak_neighbors(const PatternBoard& position, Point stone, int liberties) {
  const Content enemy = content_of(opponent(static_cast<Color>(position.at(stone))));
  PointList found;
  walk_chain(position, stone, [&](Point member) {
    for (const int side : position.around(member).sides_with(enemy)) {
      const Point beside = step(member, side);
      if (position.board().liberties(beside) == liberties) found.insert(beside);
    }
    return found.size() < PointList::capacity;
  });
  return found;
}

bool touches_atari(const PatternBoard& position, Color owner, Point point) {
  bool any = false;
  for (const int side : position.around(point).sides_with(content_of(owner))) {
    any |= position.board().liberties(step(point, side)) == 1;
  }
  return any;
}

int liberties_after(const PatternBoard& position, Color color, Point point, int enough) {
  const Board& board = position.board();
  const Pattern pattern = position.around(point);
  PointList found;
  for (const int side : pattern.sides_with(Content::empty)) found.insert(step(point, side));
  if (found.size() >= enough) return enough;
  for (const int side : pattern.sides_with(content_of(opponent(color)))) {
    if (board.liberties(step(point, side)) == 1) found.insert(step(point, side));
  }

  // The counts settle most cases. Only liberties that may coincide have to be looked for.
  int at_least = found.size();
  int at_most = found.size();
  for (const int side : pattern.sides_with(content_of(color))) {
    const int others = board.liberties(step(point, side)) - 1;
    at_least = std::max(at_least, others);
    at_most += others;
  }
  if (at_least >= enough || at_least == at_most) return std::min(at_least, enough);

  for (const int side : pattern.sides_with(content_of(color))) {
    if (board.liberties(step(point, side)) == 1) continue;
    for (const Point liberty : liberties_of(position, step(point, side))) {
      if (liberty != point) found.insert(liberty);
    }
    if (found.size() >= enough) return enough;
  }
  return found.size();
}

bool is_useful_sacrifice(const PatternBoard& position, Color color, Point point) {
  const Content own = content_of(color);
  if (position.around(point).sides(own) == 0) return true;
  const std::optional<Shape> shape = Shape::grow(position, point, own, own);
  if (!shape || !shape->is_nakade(position)) return false;

  // Filling an eye space is the last step of a kill: the stones round it have nothing else left.
  PointList inside;
  inside.insert(point);
  for (const Point stone : shape->points()) {
    for (const int side : position.around(stone).sides_with(Content::empty))
      inside.insert(step(stone, side));
  }
  const bool ends_in_own_eye = position.around(inside[inside.size() - 1]).is_enclosed_by(color);
  return !ends_in_own_eye && is_only_eye(position, opponent(color), {shape->points(), inside}, 1);
}

bool forces_fatal_capture(const PatternBoard& position, Color color, Point point) {
  const Content enemy = content_of(opponent(color));
  for (const int side : position.around(point).sides_with(enemy)) {
    const Point stone = step(point, side);
    if (position.board().liberties(stone) != 2 || position.around(stone).sides(enemy) == 0)
      continue;
    const std::optional<Shape> shape = Shape::grow(position, stone, enemy, enemy);
    if (!shape || shape->points().size() < 3 || !shape->is_nakade(position)) continue;
    const PointList inside = liberties_of(position, stone);
    const auto is_shut_in = [&](Point liberty) {
      const Pattern pattern = position.around(liberty);
      for (const int way : pattern.sides_with(Content::empty) | pattern.sides_with(enemy)) {
        const Point beside = step(liberty, way);
        if (!inside.contains(beside) && !shape->points().contains(beside)) return false;
      }
      return true;
    };
    if (std::all_of(inside.begin(), inside.end(), is_shut_in) &&
        is_only_eye(position, color, {shape->points(), inside}, 3))
      return true;
  }
  return false;
}

std::optional<Point> vital_point(const PatternBoard& position, Color owner, Point point) {
  if (position.around(point).is_enclosed_by(owner)) return std::nullopt;
  if (is_too_large(position.window_without(owner, point))) return std::nullopt;
  const std::optional<Shape> space =
      Shape::grow(position, point, Content::empty, content_of(opponent(owner)));
  if (!space || space->points().size() < 3) return std::nullopt;

  std::optional<Point> best;
  int best_centrality = 0;
  for (const Point inner : space->points()) {
    if (position.at(inner) != Content::empty || space->degree(inner) < 2) continue;
    if (const int centrality = space->centrality(inner); centrality > best_centrality) {
      best = inner;
      best_centrality = centrality;
    }
  }
  return best;
}

}  // namespace hoshi::detail::life
