#include "search/ladder.hpp"

#include <algorithm>

#include "mcts/tactics.hpp"

namespace hoshi::detail::search {
namespace {

class Ladder {
 public:
  Ladder(const mcts::PatternBoard& position, Point prey)
      : position_(position), prey_(prey), runner_(static_cast<Color>(position.at(prey))) {}

  bool is_caught_by(Point atari) {
    const Color chaser = opponent(runner_);
    position_.play_unchecked(chaser, atari);
    if (position_.board().liberties(prey_) != 1) return false;
    return mcts::weak_neighbors(position_, prey_, 1).size() == 0 &&
           is_caught_after(mcts::liberties_of(position_, prey_)[0]);
  }

  bool is_caught_after(Point escape) {
    const int liberties = mcts::liberties_after(position_, runner_, escape, 3);
    if (liberties != 2 || mcts::touches_atari(position_, opponent(runner_), escape)) {
      return liberties < 2;
    }
    position_.play_unchecked(runner_, escape);
    mcts::PointList ataris;
    for (const Point liberty : mcts::liberties_of(position_, prey_)) {
      if (mcts::liberties_after(position_, opponent(runner_), liberty, 2) == 2)
        ataris.insert(liberty);
    }
    // The chaser must block the side with more room; only a tie would call for a second line.
    const auto room = [&](Point way) { return mcts::liberties_after(position_, runner_, way, 4); };
    const Point* best = std::ranges::max_element(ataris, {}, room);
    return best != ataris.end() && is_caught_by(*best);
  }

 private:
  mcts::PatternBoard position_;
  Point prey_;
  Color runner_;
};

}  // namespace

bool starts_ladder(const mcts::PatternBoard& position, Point prey, Point atari) {
  const auto runner = static_cast<Color>(position.at(prey));
  if (mcts::liberties_after(position, opponent(runner), atari, 2) < 2) return false;
  return Ladder(position, prey).is_caught_by(atari);
}

bool runs_into_ladder(const mcts::PatternBoard& position, Point prey, Point escape) {
  return Ladder(position, prey).is_caught_after(escape);
}

}  // namespace hoshi::detail::search
