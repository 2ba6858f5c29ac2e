// Any start as a game. The last one is kept, as most sources ask for many playouts of a position.
#pragma once

#include "queue/uniform/game.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::uniform {

template <class L>
class PreparedPosition {
 public:
  explicit PreparedPosition(Shape shape) : shape_(shape) {}

  [[gnu::noinline]] Beginning copy_to(Game<L>& game, const Start& start) {
    const Planes& occupied = start.ever_occupied != nullptr ? *start.ever_occupied : start.stones;
    if (queued_ == 0 || !are_equal(start.stones, stones_) || !are_equal(occupied, occupied_)) {
      stones_ = start.stones;
      occupied_ = occupied;
      prepare(start);
    }
    game.board = game_.board;
    __builtin_memcpy(game.entries, game_.entries, Game<L>::chain_count * sizeof(Entry));
    return {.labels = labels_, .points = game_.queue(), .queued = queued_, .ko = ko_label(start)};
  }

 private:
  static bool are_equal(const Planes& a, const Planes& b) {
    return __builtin_memcmp(&a, &b, sizeof a) == 0;
  }

  void prepare(const Start& start) {
    game_.board.clear(shape_);
    labels_ = game_.board.set_up(shape_, start);
    queued_ = 0;
    if (!labels_.are_left()) return;
    Entry* last = game_.queue();
    game_.board.for_each_empty([&](std::size_t point) { *last++ = static_cast<Entry>(point); });
    queued_ = static_cast<int>(last - game_.queue());

    // The high half of a count is the stones, and the low half their pseudo-liberties.
    std::uint32_t counts[Game<L>::chain_count] = {};
    const Cell* const cell = game_.board.cell;
    game_.board.for_each_stone([&](std::size_t point) {
      std::uint32_t count = 1 << 16;
      for (const int side : L::sides) count += index_of(cell[point + side]) < wall ? 1 : 0;
      counts[index_of(cell[point])] += count;
    });
    std::uint32_t most = 0;
    for (unsigned i = 0; i < Game<L>::chain_count; ++i) {
      const std::uint32_t liberties = counts[i] & 0xffff;
      most = max(most, liberties);
      game_.entries[i] =
          static_cast<Entry>(liberties | (counts[i] >= 2 << 16 ? flag::several_stones << 8 : 0));
    }
    if (most > max_liberties) labels_.of[black] = last_label + 1;
  }

  Cell ko_label(const Start& start) const {
    if (start.ko == no_point) return wall;
    for (const int side : L::sides) {
      const Cell label = game_.board.cell[L::point_of(start.ko) + side];
      if (game_.chain(label) == ko_stone) return label;
    }
    return wall;
  }

  const Shape shape_;
  int queued_ = 0;  // Every position has an empty point, so 0 stands for none.
  UnusedLabels labels_;
  Planes stones_;
  Planes occupied_;
  Game<L> game_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::uniform
