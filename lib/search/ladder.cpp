#include "search/ladder.hpp"

#include <algorithm>

#include "life/playouts/tactics.hpp"

namespace hoshi::detail::search {
namespace {

class Ladder {
 public:
  Ladder(const life::PatternBoard& position, Point target)
      : position_(position), target_(target), defender_(static_cast<Color>(position.at(target))) {}

  bool is_caught_by(Point atari) {
    const Color attacker = opponent(defender_);
    position_.play_unchecked(attacker, atari);
    if (position_.board().liberties(target_) != 1) return false;
    return life::weak_neighbors(position_, target_, 1).size() == 0 &&
           is_caught_after(life::liberties_of(position_, target_)[0]);
  }

  bool is_caught_after(Point escape) {
    const int liberties = life::liberties_after(position_, defender_, escape, 3);
    if (liberties != 2 || life::touches_atari(position_, opponent(defender_), escape)) {
      return liberties < 2;
    }
    position_.play_unchecked(defender_, escape);
    life::PointList ataris;
    for (const Point liberty : life::liberties_of(position_, target_)) {
      if (life::liberties_after(position_, opponent(defender_), liberty, 2) == 2)
        ataris.insert(liberty);
    }
    // The chaser must block the side with more room; only a tie would call for a second line.
    const auto room = [&](Point way) {
      return life::liberties_after(position_, defender_, way, 4);
    };
    const Point* best = std::ranges::max_element(ataris, {}, room);
    return best != ataris.end() && is_caught_by(*best);
  }

 private:
  life::PatternBoard position_;
  Point target_;
  Color defender_;
};

}  // namespace

bool starts_ladder(const life::PatternBoard& position, Point target, Point atari) {
  const auto defender = static_cast<Color>(position.at(target));
  if (life::liberties_after(position, opponent(defender), atari, 2) < 2) return false;
  return Ladder(position, target).is_caught_by(atari);
}

bool runs_into_ladder(const life::PatternBoard& position, Point target, Point escape) {
  return Ladder(position, target).is_caught_after(escape);
}

}  // namespace hoshi::detail::search
