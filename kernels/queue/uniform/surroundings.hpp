// Gathers what lies around each game's drawn point into the lanes of registers.
#pragma once

#include "queue/uniform/game.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::uniform {

/// The 3×3 cells around each point, and the chains on its sides: up, left, right and down.
struct Surroundings {
  Bytes here;
  Bytes corners[4];
  LaneBytes labels[4];
  LaneWords chains[4];
};

/// Values go straight into registers, as stores are what is scarce. Each stage is a loop of its
/// own, so that no load waits long for the one that gives its address.
template <class L>
class Gatherer {
 public:
  [[gnu::always_inline]] void read(Groups<Game<L>> groups, const LaneWords& points,
                                   Surroundings& around) {
    groups.for_each([&](const Group<Game<L>>& group) { read_cells(group, points); });
    transpose_row(0, around.corners[0], around.labels[0].all, around.corners[1]);
    transpose_row(1, around.labels[1].all, around.here, around.labels[2].all);
    transpose_row(2, around.corners[2], around.labels[3].all, around.corners[3]);
    groups.for_each([&](const Group<Game<L>>& group) { read_chains(group, around); });
  }

 private:
  [[gnu::always_inline]] void read_cells(const Group<Game<L>>& group, const LaneWords& points) {
    DoubleWordBlock rows[3] = {};
    for_each_in_group([&](auto i) {
      const std::size_t point = opaque(std::size_t{group.of(points)[i]});
      const Cell* const cell = group.games[i].board.cell;
      unrolled<3>([&](int row) {
        insert<i % 4>(rows[row], load<std::uint32_t>(cell + point + ((row - 1) * L::stride - 1)));
        if (i % 4 == 3) store(group.of(rows_[row][i / 4]), rows[row]);
      });
    });
  }

  [[gnu::always_inline]] static void read_chains(const Group<Game<L>>& group,
                                                 Surroundings& around) {
    WordBlock chains[4] = {};
    for_each_in_group([&](auto i) {
      unrolled<4>([&](int side) {
        const Entry& chain = group.games[i].chain(group.of(around.labels[side])[i]);
        insert<i>(chains[side], load<std::uint16_t>(&chain));
      });
    });
    unrolled<4>([&](int side) { store(group.of(around.chains[side]), chains[side]); });
  }

  [[gnu::always_inline]] void transpose_row(int row, Bytes& left, Bytes& middle,
                                            Bytes& right) const {
    Bytes cells[4];
    unrolled<4>([&](int i) { cells[i] = as<Bytes>(rows_[row][i % 2].half[i / 2]); });
    transpose_runs(cells);
    left = cells[0];
    middle = cells[1];
    right = cells[2];
  }

  LaneWords rows_[3][2] =
      {};  // Four cells a game, for the first and last four games of each group.
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::uniform
