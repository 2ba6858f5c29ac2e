// The scalar kernels with one thing wrong, to show that verification can fail.
#pragma once

#include <vector>

#include "hoshi_kernels/kernels.hpp"

namespace hoshi::kernels {

enum class Fault : std::uint8_t {
  none,
  ignores_superko,
  allows_suicide,
  wrong_first_player,
  other_random_numbers,
  forgets_the_last_move,
  swaps_two_moves,
  drops_the_last_move,
  loses_a_row,
  leaves_dead_stones,
  miscounts_prisoners,
  wrong_owner,
  wrong_score,
  loses_a_game,
  repeats_a_game,
  stops_early,
};

template <Fault fault>
class FaultyJobSource final : public JobSource {
 public:
  explicit FaultyJobSource(JobSource& real) : real_(real) {}

  bool next(Job& job) override {
    if (fault == Fault::stops_early && finished_ > 0) return false;
    if (!real_.next(job)) return false;
    if (fault == Fault::wrong_first_player) job.start.to_move = white;
    if (fault == Fault::forgets_the_last_move) job.start.last_move = no_point;
    if (fault == Fault::other_random_numbers) job.key = ~job.key;
    return true;
  }

  void finish(const FinishedJob& right) override {
    if (right.declined) return real_.finish(right);
    FinishedJob outcome = right;
    Planes stones = *right.stones;
    Area area = *right.area;
    std::vector<Vertex> moves;
    if (right.moves != nullptr) moves.assign(right.moves, right.moves + right.move_count);

    if (fault == Fault::swaps_two_moves && moves.size() > 2) std::swap(moves[0], moves[2]);
    if (fault == Fault::drops_the_last_move) --outcome.move_count;
    if (fault == Fault::loses_a_row) stones.of[white].row[0] = 0;
    if (fault == Fault::leaves_dead_stones) stones = area.owned;
    if (fault == Fault::miscounts_prisoners) ++outcome.prisoners[white];
    if (fault == Fault::wrong_owner) area.owned.of[black].row[0] ^= 1;
    if (fault == Fault::wrong_score) ++area.lead;

    outcome.stones = &stones;
    outcome.area = &area;
    if (right.moves != nullptr) outcome.moves = moves.data();
    ++finished_;
    if (fault == Fault::repeats_a_game && finished_ == 1) real_.finish(outcome);
    if (fault != Fault::loses_a_game || finished_ > 1) real_.finish(outcome);
  }

 private:
  JobSource& real_;
  int finished_ = 0;
};

template <Fault fault, auto entry>
void play_with_fault(const Settings& right, JobSource& real) {
  Settings settings = right;
  if (fault == Fault::ignores_superko) settings.ko = Ko::simple;
  if (fault == Fault::allows_suicide) settings.multi_stone_suicide = true;
  FaultyJobSource<fault> source(real);
  (table_for<Table, Target::scalar>().*entry)(settings, source);
}

template <Fault fault>
Table faulty_table() {
  Table table = table_for<Table, Target::scalar>();
  table.play = play_with_fault<fault, &Table::play>;
  table.play_queue = play_with_fault<fault, &Table::play_queue>;
  table.play_tactical = play_with_fault<fault, &Table::play_tactical>;
  return table;
}

}  // namespace hoshi::kernels
