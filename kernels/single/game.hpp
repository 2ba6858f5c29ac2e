// A playout that runs alone: the turn, the ko rules, the moves so far, and the loop over jobs.
//
// Lanes cost the same whether they are full or not, so a few games are sooner done one at a time.
// Superko is a hash table here, and its cost does not depend on the history.
#pragma once

#include "queue/jobs.hpp"
#include "simd/buffer.hpp"
#include "single/positions.hpp"

namespace hoshi::kernels::HOSHI_TARGET::single {

/// A game's random numbers: the SFC16 generator, whose state is the game's key.
class Random {
 public:
  Random() = default;
  explicit Random(std::uint64_t key)
      : a_(static_cast<std::uint16_t>(key)),
        b_(static_cast<std::uint16_t>(key >> 16)),
        c_(static_cast<std::uint16_t>(key >> 32)),
        counter_(static_cast<std::uint16_t>(key >> 48)) {}

  unsigned next() {
    const auto word = static_cast<std::uint16_t>(a_ + b_ + counter_++);
    a_ = static_cast<std::uint16_t>(b_ ^ b_ >> 5);
    b_ = static_cast<std::uint16_t>(9 * c_);
    c_ = static_cast<std::uint16_t>((c_ << 6 | c_ >> 10) + word);
    return word;
  }

  /// Exactly uniform from 0 to `count` - 1, by Lemire's method.
  unsigned below(unsigned count) {
    while (true) {
      const unsigned product = next() * count;
      if (product % 65536 >= count || product % 65536 >= 65536 % count) return product / 65536;
    }
  }

 private:
  std::uint16_t a_, b_, c_, counter_;
};

class Game {
 public:
  explicit Game(const Settings& settings)
      : shape_(settings.shape),
        rule_(settings.ko),
        move_cap_(settings.max_moves != 0 ? settings.max_moves
                                          : moves_per_point * shape_.columns * shape_.rows) {}

  /// The start must stay in place until the game is over.
  void begin(const Start& start) {
    start_ = &start;
    board_.set_up(shape_, start.stones);
    mover_ = start.to_move;
    ko_ = point_of(start.ko);
    passes_ = start.passes;
    move_count_ = 0;
    removed_until_[0] = 0;
    lost_[black] = lost_[white] = 0;
    if (rule_ == Ko::simple) return;
    hash_ = Hash(start.stones);
    positions_.reset(move_cap_ + 1);
    positions_.add(hash_.mixed());
    novel_ = {no_stone, start.history == nullptr ? wall : empty};  // That cell is always a wall.
  }

  Shape shape() const { return shape_; }
  const Board& board() const { return board_; }
  int mover() const { return mover_; }
  bool is_over() const { return passes_ >= 2 || move_count_ == move_cap_; }

  void pass() {
    ++passes_;
    ko_ = no_stone;
    removed_until_[move_count_ + 1] = removed_until_[move_count_];
    end_turn(no_stone);
  }

  /// Plays a stone of the mover, unless a ko rule forbids it.
  [[gnu::always_inline]] bool try_play(const Attempt& attempt) {
    if (attempt.point == ko_) return false;
    const Hash before = hash_;
    hash_.add(attempt.point, attempt.side);
    const unsigned first = removed_until_[move_count_];
    unsigned end = first;
    board_.play(attempt, [&](unsigned stone, int side) {
      removed_[end++] = static_cast<std::uint16_t>(2 * stone + side);
      hash_.remove(stone, side);
    });
    removed_until_[move_count_ + 1] = static_cast<std::uint16_t>(end);
    moves_[move_count_] = vertex_of(attempt.point);
    if (rule_ != Ko::simple && repeats(attempt.point)) [[unlikely]] {
      hash_ = before;
      board_.set_up(shape_, stones_after(move_count_));
      return false;
    }

    lost_[attempt.side ^ int{attempt.captured != 0}] += static_cast<int>(end - first);
    const bool takes_ko = (end - first == 1) & ((attempt.own | attempt.open) == 0);
    ko_ = removed_[first] / 2 & -int{takes_ko};
    passes_ = 0;
    end_turn(attempt.point);
    return true;
  }

  /// Calls `visit(point)` for each stone that the last move took off the board.
  template <class Visit>
  void for_each_removed(Visit visit) const {
    for (unsigned i = removed_until_[move_count_ - 1]; i < removed_until_[move_count_]; ++i)
      visit(removed_[i] / 2);
  }

  FinishedJob outcome(const Job& job, const Area& area) const {
    return {.job = &job,
            .stones = &board_.stones(),
            .area = &area,
            .moves = job.moves_wanted ? moves_ : nullptr,
            .move_count = move_count_,
            .prisoners = {lost_[white], lost_[black]},
            .capped = passes_ < 2};
  }

 private:
  static constexpr int most_points = max_side * max_side;
  static constexpr int most_moves = moves_per_point * most_points;

  /// While a point holds this cell, no position from before the start can recur.
  struct NovelStone {
    int point;
    int cell;
  };

  void end_turn(int point) {
    moves_[move_count_++] = vertex_of(point);
    mover_ ^= 1;
    if (rule_ != Ko::simple) positions_.add(hash_.mixed());
  }

  /// Whether the stone that has just been put on the board breaks the superko rule.
  [[gnu::always_inline]] bool repeats(int point) {
    const auto matches = [&](std::size_t number) {
      return repeats_own(static_cast<int>(number) - 1);
    };
    return positions_.any(hash_.mixed(), matches) ||
           (board_[novel_.point] != novel_.cell && repeats_earlier(point));
  }

  /// Whether the board is as it was after so many moves, in a position that the rule counts.
  [[gnu::noinline]] bool repeats_own(int moves) const {
    const bool after_pass = moves > 0 ? moves_[moves - 1] == no_point
                                      : start_->history != nullptr && start_->history->after_pass;
    return counts(start_->to_move ^ moves % 2, after_pass) &&
           are_equal(stones_after(moves), board_.stones());
  }

  [[gnu::noinline]] bool repeats_earlier(int point) {
    if (board_[point] != empty && !has(start_->ever_occupied->of[mover_], point)) {
      novel_ = {point, stone_of(mover_)};
      return false;
    }
    return earlier_.contain(
        *start_->history, board_.stones(), hash_,
        [&](const HistoryEntry& entry) { return counts(entry.to_move, entry.after_pass); });
  }

  bool counts(int to_move, bool after_pass) const {
    return rule_ == Ko::positional ||
           (to_move != mover_ && (rule_ == Ko::situational || !after_pass));
  }

  /// Takes back, on a copy, the move that is being tried and those before it.
  [[gnu::noinline]] Planes stones_after(int moves) const {
    Planes stones = board_.stones();
    for (int move = move_count_; move >= moves; --move) {
      if (moves_[move] != no_point)
        flip(stones.of[start_->to_move ^ move % 2], point_of(moves_[move]));
    }
    for (unsigned i = removed_until_[moves]; i < removed_until_[move_count_ + 1]; ++i)
      flip(stones.of[removed_[i] % 2], removed_[i] / 2);
    return stones;
  }

  const Shape shape_;
  const Ko rule_;
  const int move_cap_;
  const Start* start_;
  int mover_;
  int ko_;
  int passes_;
  int move_count_;
  int lost_[2];
  Hash hash_{};
  NovelStone novel_;
  HashIndex positions_;  // A number is one more than the moves before the position.
  EarlierPositions earlier_;
  Board board_;
  Vertex moves_[most_moves];
  /// The stones that have left the board, as twice the point plus the side, and how many there were
  /// after each number of moves.
  std::uint16_t removed_[most_points + most_moves + 1] = {};
  std::uint16_t removed_until_[most_moves + 1];
};

/// Plays every job of a source. `Policy::play_out(game, job)` plays a game that has begun.
template <class Policy>
void play_singly(const Settings& settings, JobSource& source) {
  HeapObject<Game> game(settings);
  Policy policy(settings);
  queue::AreaCounter<max_side> area(settings.shape);
  for (Job job; source.next(job);) {
    game->begin(job.start);
    policy.play_out(*game.operator->(), job);
    source.finish(game->outcome(job, area.count(game->board().stones())));
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET::single
