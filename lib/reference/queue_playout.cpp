#include "reference/queue_playout.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "core/random.hpp"
#include "reference/playout.hpp"
#include "reference/retirement.hpp"

namespace hoshi::reference {
namespace {

/// Every playable point is in the queue once, so a draw without replacement is uniform among them.
class QueuePlayout {
 public:
  QueuePlayout(Game& game, std::uint64_t key) : game_(game), rng_(key) {
    for (const Point point : PointSet::all(grid().size()))
      if (grid().at(point) == Cell::empty) queue_.push_back(point);
    if (game.positions().size() == 1) shuffle_opening(key);
  }

  Move play_move() {
    const Color mover = game_.now().to_move;
    for (auto untried = static_cast<int>(queue_.size()); untried > 0; --untried) {
      const Point point = draw(untried);
      const ByColor<int> prisoners = game_.now().prisoners;
      if (try_play(game_, point)) {
        retirement_.forget(grid().index_of(point));
        if (game_.now().prisoners != prisoners) queue_removed_stones(point);
        return {mover, point};
      }
      if (!retirement_.retires(grid(), grid().index_of(point))) queue_.push_back(point);
    }
    game_.play(Move::pass(mover));
    return Move::pass(mover);
  }

 private:
  const Grid& grid() const { return game_.now().grid; }

  /// Makes the first draws in advance, four from each random word.
  void shuffle_opening(std::uint64_t key) {
    const auto empty = static_cast<int>(queue_.size());
    const int stones = grid().size().points() - empty;
    detail::Random random(~key);
    for (; shuffled_ < 4 * std::min(empty / 9, 56 - stones); shuffled_ += 4) {
      const std::uint64_t count = empty - shuffled_;
      std::uint64_t outcomes = count * (count - 1) * (count - 2) * (count - 3);
      // Lemire's method: after the rejection, each outcome comes from equally many words.
      std::uint64_t word = random.next();
      while (word * outcomes < -outcomes % outcomes) word = random.next();
      auto outcome = static_cast<std::uint64_t>(__uint128_t{word} * outcomes >> 64);
      for (int i = 0; i < 4; ++i) {
        outcomes /= count - i;
        std::swap(queue_[shuffled_ + i], queue_[shuffled_ + i + outcome / outcomes]);
        outcome %= outcomes;
      }
    }
  }

  /// Takes one of the first `untried` points out of the queue.
  Point draw(int untried) {
    if (shuffled_ == 0) {
      std::swap(queue_.front(), queue_[rng_.below(untried)]);
    } else if (--shuffled_ == 0 || !is_quiet(queue_.front())) {
      // The opening ends. Its last point stands, but uses up a number like any later draw.
      shuffled_ = 0;
      rng_.below(untried);
    }
    const Point point = queue_.front();
    queue_.pop_front();
    return point;
  }

  /// Whether no colour encloses the point, and a stone there leaves every chain a liberty.
  bool is_quiet(Point point) const {
    return enclosed_by(grid(), grid().index_of(point)) == Cell::empty &&
           game_.after({game_.now().to_move, point}).prisoners == game_.now().prisoners;
  }

  /// Adds the points that the last move has emptied, in reading order. They had no liberty, so they
  /// are whole empty regions.
  void queue_removed_stones(Point played) {
    const Grid& before = game_.positions().end()[-2].grid;
    PointSet removed;
    for (const Point side : beside(played)) {
      if (grid().at(side) != before.at(side) && !removed.contains(side))
        removed |= grid().region(side);
    }
    for (const Point point : removed) queue_.push_back(point);
  }

  Game& game_;
  Sfc16 rng_;
  std::deque<Point> queue_;
  int shuffled_ = 0;  // This many points at the front are already drawn.
  Retirement retirement_;
};

}  // namespace

std::vector<Move> play_out_queue(Game& game, std::uint64_t key, int max_moves) {
  QueuePlayout playout(game, key);
  return play_to_end(game, max_moves, [&] { return playout.play_move(); });
}

}  // namespace hoshi::reference
