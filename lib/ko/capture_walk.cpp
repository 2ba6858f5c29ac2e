// Random play that favours captures, which gives short cycles and suicides.
#include <algorithm>
#include <array>
#include <vector>

#include "ko/search.hpp"
#include "ko/walk.hpp"

namespace hoshi::detail::ko {
namespace {

/// Where a walk starts, the points that it plays on, and for how many moves.
struct PlayArea {
  Stones stones;
  PointSet points;
  int moves;
};

int below(int bound, Random& random) { return static_cast<int>(random.below(bound)); }

/// Where something starts along one side: at an edge two times in three, as most cycles need one.
int random_start(int side, int width, Random& random) {
  const int place = below(3, random);
  return place < 2 ? place * (side - width) : below(side - width + 1, random);
}

/// An empty rectangle.
PlayArea rectangle(BoardSize size, Random& random) {
  const int columns = std::min(size.columns(), 3 + below(4, random));
  const int rows = std::min(size.rows(), 3 + below(4, random));
  const int left = random_start(size.columns(), columns, random);
  const int top = random_start(size.rows(), rows, random);
  PointSet points;
  for (const Point point : PointSet::all(*BoardSize::of(columns, rows))) {
    points.insert({left + point.column(), top + point.row()});
  }
  return {{}, points, 3 * points.size()};
}

/// A few connected points inside a wall that is black in places and white in others. Cycles such as
/// eternal life need such a wall, and random moves seldom build one.
PlayArea enclosure(BoardSize size, Random& random) {
  Point cursor{random_start(size.columns(), 1, random), below(size.rows(), random)};
  PlayArea area{{}, {cursor}, 24};
  std::vector<Point> trail{cursor};
  const int wanted = below(2, random) == 0 ? 4 : 3 + below(6, random);
  int direction = below(4, random);
  for (int step = 0; step < 8 * wanted && std::ssize(trail) < wanted; ++step) {
    if (below(4, random) == 0) direction = below(4, random);
    const Point next = neighbors(cursor)[direction];
    if (!size.contains(next)) continue;
    cursor = next;
    if (!area.points.contains(cursor)) trail.push_back(cursor);
    area.points.insert(cursor);
  }
  PointSet taken = area.points;
  Color color = Color::black;
  for (const Point point : trail) {
    if (below(3, random) == 0) color = opponent(color);
    for (const Point side : Neighbors(size, point)) {
      if (taken.contains(side)) continue;
      taken.insert(side);
      area.stones[color].insert(side);
    }
  }
  return area;
}

PlayArea random_area(BoardSize size, Random& random) {
  // Only on a whole board can every stone be captured, which is how its long cycles close.
  if (size.points() <= 36 && below(4, random) == 0) return {{}, PointSet::all(size), 240};
  return below(4, random) == 0 ? rectangle(size, random) : enclosure(size, random);
}

/// Every stone of a cycle is captured in it, so captures and stones short of liberties come first.
/// A stone that joins a wall is there to stay, and comes last.
std::uint64_t weight(const Board& board, const Stones& walls, Color color, Point point) {
  bool joins_wall = false;
  int liberties = 0;  // An upper bound.
  for (const Point side : board.neighbors(point)) {
    const std::optional<Color> stone = board.at(side);
    if (stone == opponent(color) && board.liberties(side) == 1) return 96;
    joins_wall |= stone == color && walls[color].contains(side);
    liberties += !stone ? 1 : stone == color ? board.liberties(side) - 1 : 0;
  }
  return liberties <= 1 ? 32 : joins_wall ? 1 : 16;
}

}  // namespace

void walk_with_captures(BoardSize size, Random& random, const LineSink& sink) {
  using enum SuicideRule;
  constexpr std::array suicide_rules{forbidden, forbidden, forbidden, multi_stone, any};
  // Under the lenient rule a board can stand twice, with each player to move.
  const MoveRules rules{random.below(8) == 0 ? KoRule::natural_situational : KoRule::positional,
                        suicide_rules[random.below(suicide_rules.size())]};
  const PlayArea area = random_area(size, random);
  const Result<Board> start = Board::from_stones(size, area.stones);
  if (!start) return;
  const std::uint64_t pass_weight = 8 * random.below(3);
  const int most_passes = random.below(8) == 0 ? 2 : 1;

  Walk walk(*start, rules, random);
  for (int move = 0; move < area.moves; ++move) {
    const bool may_pass = walk.passes() < most_passes;
    std::optional<Point> choice;
    std::uint64_t total = may_pass ? pass_weight : 0;
    for (const Point point : walk.board().empty_points() & area.points) {
      if (!walk.consider(point)) continue;
      const std::uint64_t share = weight(walk.board(), area.stones, walk.to_move(), point);
      total += share;
      if (random.below(total) < share) choice = point;
    }
    if (!choice && !may_pass) break;
    walk.play(choice);
  }
  walk.propose_samples(sink);
}

}  // namespace hoshi::detail::ko
