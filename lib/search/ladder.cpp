#include "search/ladder.hpp"

#include <algorithm>

#include "mcts/tactics.hpp"

namespace hoshi::detail {
namespace {

class Ladder {
 public:
  Ladder(const PatternBoard& position, Point prey)
      : position_(position), prey_(prey), runner_(static_cast<Color>(position.at(prey))) {}

  bool is_caught_by(Point atari) {
    const Color chaser = opponent(runner_);
    position_.play_unchecked(chaser, atari);
    if (position_.board().liberties(prey_) != 1) return false;
    return weak_neighbors(position_, prey_, 1).size() == 0 &&
           is_caught_after(liberties_of(position_, prey_)[0]);
  }

  bool is_caught_after(Point escape) {
    const int liberties = liberties_after(position_, runner_, escape, 3);
    if (liberties != 2 || touches_atari(position_, opponent(runner_), escape)) {
      return liberties < 2;
    }
    position_.play_unchecked(runner_, escape);
    FewPoints ataris;
    for (const Point liberty : liberties_of(position_, prey_)) {
      if (liberties_after(position_, opponent(runner_), liberty, 2) == 2) ataris.insert(liberty);
    }
    // The chaser must block the side with more room; only a tie would call for a second line.
    const auto room = [&](Point way) { return liberties_after(position_, runner_, way, 4); };
    const Point* best = std::ranges::max_element(ataris, {}, room);
    return best != ataris.end() && is_caught_by(*best);
  }

 private:
  PatternBoard position_;
  Point prey_;
  Color runner_;
};

}  // namespace

bool starts_ladder(const PatternBoard& position, Point prey, Point atari) {
  const auto runner = static_cast<Color>(position.at(prey));
  if (liberties_after(position, opponent(runner), atari, 2) < 2) return false;
  return Ladder(position, prey).is_caught_by(atari);
}

bool runs_into_ladder(const PatternBoard& position, Point prey, Point escape) {
  return Ladder(position, prey).is_caught_after(escape);
}

}  // namespace hoshi::detail
