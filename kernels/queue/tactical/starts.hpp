// A start, made ready to be copied into lanes. Jobs tend to share one, so the last is kept.
#pragma once

#include "queue/tactical/game.hpp"
#include "single/tactical_policy.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::tactical {

template <class L>
class Starts {
 public:
  /// Returns false if the start has more chains than there are labels.
  bool set_up(Shape shape, const Start& start) {
    const Planes& ever_occupied =
        start.ever_occupied != nullptr ? *start.ever_occupied : start.stones;
    const bool is_known = has_start_ && start.last_move == start_.last_move &&
                          single::are_equal(start.stones, start_.stones) &&
                          (start.ever_occupied == nullptr) == (start_.ever_occupied == nullptr) &&
                          single::are_equal(ever_occupied, ever_occupied_);
    start_ = start;
    if (!is_known) {
      has_start_ = true;
      ever_occupied_ = ever_occupied;
      unused_ = game_.set_up(shape, start);
      if (unused_.are_left()) find_replies(shape);
    }
    return unused_.are_left();
  }

  void copy_to(unsigned lane, Game<L>& game, Turns<L>& turns, LabelSupply& labels) const {
    game.copy(game_, unused_);
    labels.start(lane, unused_);
    const bool has_last = start_.last_move != no_point;
    turns.is_white[lane] = static_cast<std::int8_t>(-start_.to_move);
    turns.passes[lane] = static_cast<std::int8_t>(start_.passes);
    turns.last[lane] = has_last ? point_of(start_.last_move) : L::origin;
    turns.struck[lane] = has_last ? 0 : -1;
    turns.ko[lane] = point_of(start_.ko);
    turns.context[lane] = static_cast<std::int8_t>(replies_.context);
    for (int i = 0; i < Turns<L>::reply_count; ++i)
      turns.replies[i][lane] = point_of(single::vertex_of(replies_.points[i]));
    for (int i = 0; i < Game<L>::awake_words; ++i)
      turns.awake_counts[i][lane] = static_cast<std::int8_t>(__builtin_popcountll(game_.awake[i]));
  }

 private:
  static std::uint16_t point_of(Vertex vertex) {
    return static_cast<std::uint16_t>(vertex == no_point ? 0 : L::point_of(vertex));
  }

  /// The lanes find replies only as they move. A start with an atari asks the code for one game.
  void find_replies(Shape shape) {
    replies_ = {};
    if (start_.last_move == no_point) return;
    const int last = L::point_of(start_.last_move);
    bool has_atari = has_at_most_one_liberty(game_.chain_at(last));
    for (const int step : clockwise<L>) {
      has_atari = has_atari || (index_of(game_.board.cell[last + step]) > wall &&
                                has_at_most_one_liberty(game_.chain_at(last + step)));
    }
    if (!has_atari) return;
    single::Board board;
    board.set_up(shape, start_.stones);
    replies_ = single::Replies::at_start(board, single::point_of(start_.last_move));
  }

  bool has_start_ = false;
  Start start_;  // What it points to may be gone.
  Planes ever_occupied_;
  UnusedLabels unused_;
  single::Replies replies_;
  Game<L> game_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::tactical
