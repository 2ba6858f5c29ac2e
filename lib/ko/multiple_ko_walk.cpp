// Random play among many independent kos, which gives long cycles.
#include <algorithm>
#include <array>

#include "ko/search.hpp"
#include "ko/walk.hpp"

namespace hoshi::detail::ko {
namespace {

/// Kos that can be taken in any order, because every stone round them has a liberty elsewhere.
class KoLayout {
 public:
  explicit KoLayout(BoardSize size) : size_(size) {}

  int count() const { return points_.size() / 2; }
  const PointSet& points() const { return points_; }
  Stones stones() const { return {walls_.black | inner_.black, walls_.white | inner_.white}; }

  /// Adds a ko on two neighbouring points if it fits. Each colour takes it on its own point.
  void try_add(ByColor<Point> ko, Color holder) {
    const PointSet used = points_ | walls_.black | walls_.white;
    KoLayout next = *this;
    for (const Color color : {Color::black, Color::white}) {
      if (!size_.contains(ko[color]) || used.contains(ko[color])) return;
      next.points_.insert(ko[color]);
      for (const Point side : neighbors(ko[color])) {
        if (!size_.contains(side) || side == ko[opponent(color)]) continue;
        if (points_.contains(side) || walls_[color].contains(side)) return;
        next.walls_[opponent(color)].insert(side);
      }
    }
    next.inner_[holder].insert(ko[holder]);
    if (next.walls_are_safe()) *this = next;
  }

 private:
  bool walls_are_safe() const {
    const Result<Board> board = Board::from_stones(size_, walls_);
    if (!board) return false;
    const PointSet walls = walls_.black | walls_.white;
    return std::all_of(walls.begin(), walls.end(), [&](Point stone) {
      return !(board->liberty_points(stone) - points_).empty();
    });
  }

  BoardSize size_;
  PointSet points_;
  Stones walls_;
  Stones inner_;
};

KoLayout random_layout(BoardSize size, int wanted, Random& random) {
  KoLayout layout(size);
  for (int attempt = 0; attempt < 4 * size.points() && layout.count() < wanted; ++attempt) {
    const Point first = size.point(static_cast<int>(random.below(size.points())));
    const Point second = neighbors(first)[random.below(4)];
    // With half of the kos on each side, both players have the most to take.
    layout.try_add({first, second}, layout.count() % 2 == 0 ? Color::white : Color::black);
  }
  return layout;
}

}  // namespace

void walk_through_kos(BoardSize size, Random& random, const LineSink& sink) {
  constexpr std::array ko_counts{2, 3, 3, 4, 5, 7, 10, 10};
  constexpr int length = 200;
  const KoLayout layout = random_layout(size, ko_counts[random.below(ko_counts.size())], random);
  const bool passes_freely = random.below(2) == 0;

  Walk walk(*Board::from_stones(size, layout.stones()), {}, random);
  for (int move = 0; move < length; ++move) {
    std::optional<Point> choice;
    std::uint64_t choices = passes_freely && walk.passes() == 0 ? 1 : 0;
    for (const Point point : layout.points() & walk.board().empty_points()) {
      const Stones after = walk.board().stones_after_unchecked(walk.to_move(), point);
      const Color other = opponent(walk.to_move());
      if (after[other] == walk.board().stones()[other]) continue;  // It would fill the ko.
      if (walk.consider(point) && random.below(++choices) == 0) choice = point;
    }
    if (!choice && walk.passes() > 0) break;
    walk.play(choice);
  }
  walk.propose_samples(sink);
}

}  // namespace hoshi::detail::ko
