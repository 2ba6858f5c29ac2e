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
    const Cell* const cell = game_.board.cell;

    Plane empty;
    for (int row = 0; row < shape_.rows; ++row) {
      empty.row[row] =
          ((1U << shape_.columns) - 1) & ~stones_.of[black].row[row] & ~stones_.of[white].row[row];
    }
    std::uint16_t liberties[Game<L>::chain_count] = {};
    queued_ = 0;
    L::for_each_point(shape_, empty, [&](int point) {
      game_.queue()[queued_++] = static_cast<Entry>(point);
      for (const int side : L::sides) ++liberties[index_of(cell[point + side])];
    });

    for (unsigned i = 0; i < Game<L>::chain_count; ++i) game_.entries[i] = 0;
    bool fits = true;
    for (const Plane& stones : stones_.of) {
      L::for_each_point(shape_, stones, [&](int point) {
        Entry& chain = game_.chain(cell[point]);
        const int count = liberties[index_of(cell[point])];
        fits &= count <= max_liberties;
        chain = static_cast<Entry>(count | int{chain != 0} * (flag::several_stones << 8));
      });
    }
    if (!fits) labels_.of[black] = last_label + 1;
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
