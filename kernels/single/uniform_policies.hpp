// The uniform policy for one game, in both its streams. lib/reference has the same rules, plainly.
#pragma once

#include "single/game.hpp"
#include "single/point_bits.hpp"
#include "single/retirement.hpp"

namespace hoshi::kernels::HOSHI_TARGET::single {

/// Plays a stone that fills no eye, unless the rules forbid it or it is a one-stone suicide.
[[gnu::always_inline]] inline bool try_uniformly(Game& game, const Attempt& attempt,
                                                 bool multi_stone_suicide) {
  const bool may_die = multi_stone_suicide && attempt.own != 0;
  return opaque(!attempt.is_suicide() | may_die) && game.try_play(attempt);
}

/// Stream 1 draws among the empty points that are not the mover's eyes, in reading order.
class SlicedPolicy {
 public:
  explicit SlicedPolicy(const Settings& settings) : suicide_(settings.multi_stone_suicide) {}

  [[gnu::noinline, gnu::flatten]] void play_out(Game& game, const Job& job) const {
    Random random(job.key);
    while (!game.is_over()) {
      PointBits points = candidates(game);
      while (points.size() > 0) {
        const int point = points.at(random.below(points.size()));
        if (try_uniformly(game, game.board().attempt(point, game.mover()), suicide_)) break;
        points.erase(point);
      }
      if (points.size() == 0) game.pass();
    }
  }

 private:
  static PointBits candidates(const Game& game) {
    const Shape shape = game.shape();
    const std::uint32_t* const own = game.board().stones().of[game.mover()].row;
    const std::uint32_t* const enemy = game.board().stones().of[game.mover() ^ 1].row;
    const std::uint32_t last_column = 1U << (shape.columns - 1);
    return {shape, [&](int row) {
              const bool is_top = row == 0;
              const bool is_bottom = row == shape.rows - 1;
              const std::uint32_t enclosed = (is_top ? ~0U : own[row - 1]) &
                                             (is_bottom ? ~0U : own[row + 1]) &
                                             (own[row] << 1 | 1) & (own[row] >> 1 | last_column);
              const std::uint32_t above = is_top ? 0 : enemy[row - 1];
              const std::uint32_t below = is_bottom ? 0 : enemy[row + 1];
              const std::uint32_t left = (above | below) << 1;
              const std::uint32_t right = (above | below) >> 1;
              const std::uint32_t edge = is_top || is_bottom ? ~0U : 1 | last_column;
              const std::uint32_t is_false = (above & below) << 1 | (above & below) >> 1 |
                                             (left & right) | ((left | right) & edge);
              return ~(own[row] | enemy[row] | (enclosed & ~is_false));
            }};
  }

  const bool suicide_;
};

/// Stream 3 draws without replacement from a queue of the empty points.
class QueuePolicy {
 public:
  explicit QueuePolicy(const Settings& settings) : suicide_(settings.multi_stone_suicide) {}

  [[gnu::noinline, gnu::flatten]] void play_out(Game& game, const Job& job) {
    const Planes& stones = job.start.stones;
    front_ = back_ = shuffled_ = 0;
    PointBits(game.shape(), [&](int row) {
      return ~(stones.of[black].row[row] | stones.of[white].row[row]);
    }).for_each([&](unsigned point) { at(back_++) = static_cast<std::uint16_t>(point); });
    if (job.start.history == nullptr || job.start.history->previous == nullptr)
      shuffle_opening(job.key, game.shape().columns * game.shape().rows - static_cast<int>(back_));
    retirement_.clear(game.shape());
    Random random(job.key);
    while (!game.is_over()) {
      if (!play_stone(game, random)) game.pass();
    }
  }

 private:
  static constexpr unsigned ring_size = 1024;

  std::uint16_t& at(unsigned place) { return ring_[place % ring_size]; }

  void swap(unsigned a, unsigned b) {
    const std::uint16_t first = at(a);
    at(a) = at(b);
    at(b) = first;
  }

  /// Makes the first draws in advance, four from each word of SplitMix64, by Lemire's method.
  void shuffle_opening(std::uint64_t key, int stones) {
    const int length = 4 * byte_lanes::min(static_cast<int>(back_) / 9, 56 - stones);
    for (std::uint64_t state = ~key; static_cast<int>(shuffled_) < length;) {
      std::uint64_t word = state += 0x9e3779b97f4a7c15;
      word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
      word = (word ^ word >> 27) * 0x94d049bb133111eb;
      word ^= word >> 31;
      const std::uint64_t count = back_ - shuffled_;
      const std::uint64_t outcomes = count * (count - 1) * (count - 2) * (count - 3);
      if (word * outcomes < -outcomes % outcomes) continue;
      for (unsigned i = 0; i < 4; ++i, ++shuffled_)
        swap(shuffled_,
             shuffled_ + static_cast<unsigned>(byte_lanes::multiply_wide(word, count - i)));
    }
  }

  bool play_stone(Game& game, Random& random) {
    const Board& board = game.board();
    for (unsigned untried = back_ - front_; untried > 0; --untried) {
      if (shuffled_ == 0) swap(front_, front_ + random.below(untried));
      const std::uint16_t point = at(front_++);
      const Attempt attempt = board.attempt(point, game.mover());
      const bool is_shuffling = shuffled_ != 0;
      if (is_shuffling) --shuffled_;
      if (is_shuffling && (shuffled_ == 0 || attempt.is_enclosed() || attempt.captured != 0 ||
                           attempt.is_suicide())) {
        shuffled_ = 0;
        random.below(untried);
      }
      const bool is_eye = (attempt.open | attempt.enemy) == 0 && !has_false_corners(board, attempt);
      if (!is_eye && try_uniformly(game, attempt, suicide_)) {
        retirement_.forget(point);
        queue_removed_stones(game);
        return true;
      }
      if (!attempt.is_enclosed() || !retirement_.retires(board, attempt)) at(back_++) = point;
    }
    return false;
  }

  static bool has_false_corners(const Board& board, const Attempt& attempt) {
    int count = int{__builtin_popcountll(attempt.own) < 4};
    for (const int step : corners)
      count += board[attempt.point + step] == stone_of(attempt.side ^ 1);
    return count >= 2;
  }

  /// They go in in reading order.
  void queue_removed_stones(const Game& game) {
    const unsigned first = back_;
    game.for_each_removed([&](unsigned point) {
      unsigned place = back_++;
      for (; place != first && at(place - 1) > point; --place) at(place) = at(place - 1);
      at(place) = static_cast<std::uint16_t>(point);
    });
  }

  const bool suicide_;
  unsigned front_;
  unsigned back_;
  unsigned shuffled_;  // This many points at the front are already drawn.
  std::uint16_t ring_[ring_size];
  Retirement retirement_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::single
