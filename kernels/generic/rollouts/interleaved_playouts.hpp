// Playouts on ChainBoards, a few games at a time.
//
// Each stage of a move runs for every game before the next begins, so that the processor has other
// work while one game waits for a load. Jobs are taken and finished in the same order on every
// back end.
#pragma once

#include <cstdint>

#include "generic/chain_board/history.hpp"
#include "generic/rollouts/turn_to_play.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int words, class Policy>
class InterleavedPlayouts {
 public:
  InterleavedPlayouts(const Settings& settings, JobSource& source)
      : settings_(settings), source_(source), grid_(Grid<words>::of(settings.shape)) {}

  [[gnu::flatten]] void run() {
    Lane* active[interleaved_games];
    int count = 0;
    while (count < interleaved_games && begin_game(lanes_[count])) {
      active[count] = &lanes_[count];
      ++count;
    }
    while (count > 0) {
      for (int i = 0; i < count; ++i) {
        Lane& lane = *active[i];
        lane.policy.prepare(settings_, grid_, lane.turn);
      }
      for (int i = 0; i < count; ++i) {
        Lane& lane = *active[i];
        lane.point = lane.policy.choose(settings_, grid_, lane.turn);
      }
      for (int i = 0; i < count; ++i) {
        Lane& lane = *active[i];
        try_move(lane);
        if (is_over(lane)) [[unlikely]] {
          finish_game(lane);
          if (!begin_game(lane)) active[i--] = active[--count];
        }
      }
    }
  }

 private:
  using Points = Bitboard<words>;
  using Trial = typename TurnToPlay<words>::Board::Trial;

  static constexpr int max_moves = max_line_length + moves_per_point * Points::capacity;

  struct Lane {
    Policy policy;
    long point;
    int passes;
    int moves_left;
    History<words> history;
    TurnToPlay<words> turn;
    Job job;
    Turn turns[History<words>::turn_count(max_moves)];
    Loss losses[History<words>::loss_count(max_moves, Points::capacity)];
  };

  static bool is_over(const Lane& lane) { return lane.passes >= 2 || lane.moves_left == 0; }

  void try_move(Lane& lane) {
    if (lane.point == grid_.points()) [[unlikely]] {
      return pass(lane);
    }
    const Trial trial = lane.turn.board.examine(grid_, lane.point, lane.turn.mover);
    Decision decision = lane.policy.decide(settings_, lane.turn, trial);
    const bool is_suspect = lane.history.may_repeat(lane.point, lane.turn.mover, trial.captures) |
                            Policy::plays_suicides(settings_);
    if (is_suspect & (settings_.ko != Ko::simple) & (decision == Decision::play)) [[unlikely]] {
      if (repeats(lane, trial.is_suicide())) decision = Decision::bar;
    }
    if (decision == Decision::play) [[likely]] {
      play(lane, trial);
    } else if (decision == Decision::bar) {
      lane.turn.barred |= grid_.only(lane.point);
    }
  }

  [[gnu::noinline]] bool repeats(const Lane& lane, bool is_suicide) const {
    const typename History<words>::Question question{grid_, lane.turn.board.planes(),
                                                     lane.turn.mover, settings_.ko};
    const Points move = grid_.only(lane.point);
    return (is_suicide ? lane.history.among_suicides(question, move)
                       : lane.history.among_stones(question, move))
        .any();
  }

  void pass(Lane& lane) {
    lane.history.add_pass(grid_);
    lane.turn.pass(grid_);
    ++lane.passes;
    --lane.moves_left;
  }

  void play(Lane& lane, const Trial& trial) {
    lane.history.add_stone(grid_, trial.point, lane.turn.mover);
    lane.turn.play(grid_, trial, [&](Side side, int point) { lane.history.add_loss(side, point); });
    lane.passes = 0;
    --lane.moves_left;
  }

  /// Returns false if no job is left that needs a move.
  [[gnu::noinline]] bool begin_game(Lane& lane) {
    while (!drained_ && source_.next(lane.job)) {
      const Job& job = lane.job;
      set_up(job.start);
      lane.turn.copy_start(start_);
      lane.history.begin(grid_, start_.board.planes(), job.start, lane.turns, lane.losses);
      lane.policy.seed(job.key);
      lane.moves_left =
          job.line_length +
          (settings_.max_moves > 0 ? settings_.max_moves : moves_per_point * grid_.points());
      for (int i = 0; i < job.line_length; ++i) {
        const int point = grid_.point_of(job.line[i]);
        point == grid_.points()
            ? pass(lane)
            : play(lane, lane.turn.board.examine(grid_, point, lane.turn.mover));
      }
      lane.passes = job.line_length > 0 ? 0 : job.start.passes;
      if (!is_over(lane)) return true;
      finish_game(lane);
    }
    drained_ = true;
    return false;
  }

  /// Jobs tend to share a start, so the last one is kept.
  void set_up(const Start& start) {
    if (has_start_ && start.to_move == known_start_.to_move && start.ko == known_start_.ko &&
        start.last_move == known_start_.last_move &&
        __builtin_memcmp(&start.stones, &known_start_.stones, sizeof(Planes)) == 0) {
      return;
    }
    has_start_ = true;
    known_start_ = start;
    start_.set_up(grid_, start);
  }

  [[gnu::noinline]] void finish_game(const Lane& lane) {
    const BoardPlanes<words>& board = lane.turn.board.planes();
    const Points reached[] = {grid_.flood(grid_.beside(board.stones[black]), board.empty),
                              grid_.flood(grid_.beside(board.stones[white]), board.empty)};
    Planes stones;
    Area area{};
    for (const Side side : sides) {
      const Points owned = board.stones[side] | (reached[side] - reached[opponent(side)]);
      grid_.unpack(board.stones[side], stones.of[side]);
      grid_.unpack(owned, area.owned.of[side]);
      area.lead += side == black ? owned.count() : -owned.count();
    }

    const int move_count = lane.history.moves();
    const bool moves_wanted = lane.job.moves_wanted && settings_.moves_wanted;
    for (int i = 0; moves_wanted && i < move_count; ++i) {
      moves_[i] = grid_.vertex_of(lane.history.action(i));
    }
    source_.finish({.job = &lane.job,
                    .stones = &stones,
                    .area = &area,
                    .moves = moves_wanted ? moves_ : nullptr,
                    .move_count = move_count,
                    .prisoners = {lane.history.lost_by(white), lane.history.lost_by(black)},
                    .capped = lane.passes < 2});
  }

  const Settings settings_;
  JobSource& source_;
  const Grid<words>& grid_;
  bool drained_ = false;
  bool has_start_ = false;
  Start known_start_;
  TurnToPlay<words> start_;
  Lane lanes_[interleaved_games];
  Vertex moves_[max_moves];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
