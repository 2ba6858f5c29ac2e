#include "reference/territory.hpp"

#include <algorithm>
#include <vector>

#include "reference/area.hpp"

namespace hoshi::reference {
namespace {

template <class Test>
PointSet filter(const PointSet& points, Test test) {
  PointSet found;
  for (const Point point : points) {
    if (test(point)) found.insert(point);
  }
  return found;
}

bool intersects(const PointSet& a, const PointSet& b) { return !(a & b).empty(); }

/// The neighbours of a point that are in a set.
PointSet neighbors(Point point, const PointSet& among) {
  PointSet found;
  for (const Point next : beside(point)) {
    if (among.contains(next)) found.insert(next);
  }
  return found;
}

/// The points that have at least `least` neighbours among `others`.
PointSet touching(const PointSet& points, const PointSet& others, int least = 1) {
  return filter(points, [&](Point point) {
    return std::ranges::count_if(beside(point),
                                 [&](Point side) { return others.contains(side); }) >= least;
  });
}

/// The connected components of a set.
std::vector<PointSet> components(PointSet rest) {
  std::vector<PointSet> found;
  while (!rest.empty()) rest -= found.emplace_back(component(rest, *rest.begin()));
  return found;
}

/// How many components of `whole` hold some of the points.
int components_with(const PointSet& points, const PointSet& whole) {
  int count = 0;
  for (const PointSet& connected : components(whole))
    count += intersects(connected, points) ? 1 : 0;
  return count;
}

struct FinalPosition {
  PointSet board;
  Stones living;
  Stones dead;
  PointSet open = board - living.black - living.white;  ///< The points without a living stone.
};

/// A point is *free* if it is empty or holds a dead enemy stone. A free point is *narrow* if it
/// lies between two living stones of the colour, or between one and the edge. It is a *gate* if the
/// next point along the gap is narrow too, or if the gap has a free point at both ends and one of
/// those has only free points or the edge on its flanks.
bool is_gate(const FinalPosition& position, Color color, Point point) {
  const auto is_edge = [&](Point p) { return !position.board.contains(p); };
  const auto is_mine = [&](Point p) { return position.living[color].contains(p); };
  const auto is_free = [&](Point p) {
    return position.open.contains(p) && !position.dead[color].contains(p);
  };
  for (const Point ahead : beside(point)) {
    const int dx = ahead.column() - point.column();
    const int dy = ahead.row() - point.row();
    const Point behind(point.column() - dx, point.row() - dy);
    const auto left = [&](Point p) { return Point(p.column() + dy, p.row() - dx); };
    const auto right = [&](Point p) { return Point(p.column() - dy, p.row() + dx); };
    const auto flanks_are = [&](Point p, const auto& test) {
      return is_free(p) && (test(left(p)) || is_edge(left(p))) &&
             (test(right(p)) || is_edge(right(p)));
    };
    const auto is_narrow = [&](Point p) {
      return flanks_are(p, is_mine) && (is_mine(left(p)) || is_mine(right(p)));
    };
    if (!is_narrow(point)) continue;
    if (is_narrow(ahead) || (flanks_are(ahead, is_free) && is_free(behind))) return true;
  }
  return false;
}

/// The points that a colour can move through: all but the opponent's stones and gates. Each
/// connected part of them is a *room*.
PointSet room_of(const FinalPosition& position, Color color) {
  return position.living[color] | filter(position.open, [&](Point point) {
           return !is_gate(position, opponent(color), point);
         });
}

/// Returns the open points in or beside the rooms that hold a stone of the colour.
PointSet influence(const FinalPosition& position, Color color) {
  PointSet reached;
  for (const PointSet& connected : components(room_of(position, color))) {
    if (intersects(connected, position.living[color])) reached |= connected;
  }
  return touching(position.open, reached);
}

bool is_killing_shape(const PointSet& shape) {
  int most_neighbors = 0;
  bool has_square = false;
  for (const Point point : shape) {
    most_neighbors = std::max(most_neighbors, neighbors(point, shape).size());
    const int x = point.column();
    const int y = point.row();
    has_square = has_square || (shape.contains({x + 1, y}) && shape.contains({x, y + 1}) &&
                                shape.contains({x + 1, y + 1}));
  }
  return shape.size() <= 1 + most_neighbors + (has_square ? 1 : 0);
}

/// A connected set of real eye points.
struct EyeSpace {
  PointSet points;
  PointSet sound;  ///< The points with no leak beside them.
  PointSet dead;
  PointSet shut;  ///< The empty points with only those dead stones around them.

  /// Whether the sound points far outnumber the dead stones that touch two of the points.
  bool is_roomy() const {
    const int spare = sound.size() - touching(dead, points, 2).size();
    return spare >= 6 || (spare == 5 && sound.size() >= 7 && touching(dead, dead).empty());
  }

  /// Whether the dead stones are many, or are no killing shape. One shut point may join them.
  bool holds_a_living_shape() const {
    const PointSet shape = components(dead).size() > 1 && shut.size() == 1 ? dead | shut : dead;
    return dead.size() >= 7 || (components(shape).size() == 1 && !is_killing_shape(shape));
  }

  /// Whether one move that is no suicide leaves two parts with a sound point.
  bool is_split_by_a_stone() const {
    for (const Point stone : points - dead) {
      const PointSet rest = points - PointSet{stone};
      const bool captures = components_with(rest - dead, rest) < components_with(rest, rest);
      if (components_with(sound, rest) >= 2 && (captures || !shut.contains(stone))) return true;
    }
    return false;
  }

  /// Whether two adjacent stones in the interior do so, and leave three sound points.
  bool is_split_by_a_wall() const {
    const PointSet candidates = touching(points - dead, points, 3);
    for (const Point one : candidates) {
      for (const Point other : neighbors(one, candidates)) {
        const PointSet wall{one, other};
        if ((sound - wall).size() >= 3 && components_with(sound, points - wall) >= 2) return true;
      }
    }
    return false;
  }

  bool is_worth_two() const {
    return is_roomy() || holds_a_living_shape() || is_split_by_a_stone() || is_split_by_a_wall();
  }
};

Territory territory_of(const FinalPosition& position, Color color, const PointSet& area) {
  const PointSet& mine = position.living[color];
  const PointSet room = room_of(position, color);
  const PointSet eye = influence(position, color) - influence(position, opponent(color));
  const PointSet dead = position.dead[opponent(color)] & eye;

  // An eye point with at most one other beside it is *false* if its room falls apart around it. The
  // rest are *real*, unless a dead stone on a false point touches them. Other open points *leak*.
  const PointSet false_points = filter(eye - touching(eye, eye, 2), [&](Point point) {
    return components_with(neighbors(point, eye | mine), room - PointSet{point}) >= 2;
  });
  const PointSet real = eye - false_points - touching(eye, false_points & dead);
  const PointSet leaks = position.open - real;
  const PointSet mendable = real - touching(real, leaks, 2) - touching(real, leaks & dead);

  // An eye space counts if it holds five dead stones, or a point whose leaks can be mended.
  PointSet eyes;
  PointSet double_eyes;
  for (const PointSet& points : components(real)) {
    if (!intersects(points, mendable) && (points & dead).size() < 5) continue;
    const EyeSpace space{points, points - touching(points, leaks), points & dead,
                         points - dead - touching(points, (position.open | mine) - dead)};
    eyes |= points;
    if (space.is_worth_two()) double_eyes |= points;
  }

  // A room with fewer than two eyes is taken to be in seki, and has no territory.
  PointSet alive;
  for (const PointSet& connected : components(room)) {
    if (intersects(connected, double_eyes) || components(connected & eyes).size() >= 2)
      alive |= connected;
  }

  // A false point must be filled if it alone links a chain to an eye. If it holds a dead stone, the
  // points beside it are lost as well.
  PointSet to_fill = filter(false_points, [&](Point point) {
    const std::vector<PointSet> sides = components(room - PointSet{point});
    return std::any_of(sides.begin(), sides.end(), [&](const PointSet& side) {
      return intersects(side, neighbors(point, mine)) && !intersects(side, eyes);
    });
  });
  to_fill |= touching(position.open, to_fill & dead);

  const PointSet enclosed = (area - mine) & alive;
  Territory territory{enclosed - to_fill, enclosed & to_fill};
  for (const PointSet& group : components(area)) {
    territory.eye_points += std::min(2, (group & territory.points).size());
  }
  return territory;
}

}  // namespace

ByColor<Territory> territory(BoardSize size, const Stones& living, const Stones& dead) {
  const FinalPosition position{PointSet::all(size), living, dead};
  const ByColor<PointSet> areas = area(size, living);
  return {territory_of(position, Color::black, areas.black),
          territory_of(position, Color::white, areas.white)};
}

}  // namespace hoshi::reference
