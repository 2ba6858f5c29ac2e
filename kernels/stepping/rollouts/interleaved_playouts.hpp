// Playouts on ChainBoards, a few games at a time.
//
// Each stage of a move runs for every game before the next begins, so that the processor has other
// work while one game waits for a load. Jobs are taken and finished in the same order on every
// back end.
#pragma once

#include <cstdint>

#include "stepping/chain_board/history.hpp"
#include "stepping/rollouts/turn_to_play.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int words, class Policy>
class InterleavedPlayouts {
 public:
  InterleavedPlayouts(const Settings& settings, JobSource& source)
      : settings_(settings), source_(source), grid_(BitGrid<words>::of(settings.shape)) {}

  void run() {
    int count = 0;
    for (; count < interleaved_games && begin_game(lanes_[count]); ++count)
      active_[count] = &lanes_[count];
    while (count > 0) {
      for (has_ended_ = false; !has_ended_;) {
        draw();
        try_moves();
      }
      for (int i = 0; i < count; ++i) {
        if (active_[i]->moves_left > 0) continue;
        finish_game(*active_[i]);
        if (begin_game(*active_[i])) continue;
        active_[i--] = active_[--count];
        active_[count] = nullptr;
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
    long moves_left;  // 0 once the game is over.
    EventLog<words> history;
    TurnToPlay<words> turn;
    Job job;
    Event log[EventLog<words>::log_length(max_moves, Points::capacity)];
  };

  // Each stage is a function of its own, so that it has all the registers.
  [[gnu::noinline, gnu::flatten]] void draw() {
    for (Lane* const* lane = active_; *lane != nullptr; ++lane)
      (*lane)->policy.look(grid_, (*lane)->turn);
    for (Lane* const* lane = active_; *lane != nullptr; ++lane) (*lane)->policy.weigh();
    unsigned incomplete = 0;
    for (long i = 0; active_[i] != nullptr; ++i) {
      Lane& lane = *active_[i];
      incomplete |= unsigned{!lane.policy.choose(lane.turn, lane.point)} << i;
    }
    for (; incomplete != 0; incomplete &= incomplete - 1) {
      Lane& lane = *active_[__builtin_ctz(incomplete)];
      lane.point = lane.policy.choose_in_class(grid_, lane.turn);
    }
  }

  [[gnu::noinline, gnu::flatten]] void try_moves() {
    for (Lane* const* lane = active_; *lane != nullptr; ++lane) {
      try_move(**lane);
      if ((*lane)->moves_left == 0) [[unlikely]] {
        has_ended_ = true;
      }
    }
  }

  void try_move(Lane& lane) {
    if (lane.point == grid_.points()) [[unlikely]] {
      pass(lane);
      if (++lane.passes == 2) lane.moves_left = 0;
      return;
    }
    bool is_suspect = false;
    play(lane, lane.point, [&](const Trial& trial, bool is_novel) {
      const Decision decision = lane.policy.decide(trial);
      if (decision != Decision::play) [[unlikely]] {
        if (decision == Decision::bar) lane.policy.bar(grid_, lane.turn, lane.point);
        return false;
      }
      is_suspect = lane.history.may_repeat(trial.mover, is_novel, trial.captures) |
                   Policy::plays_suicides(settings_);
      return !opaque(is_suspect);
    });
    if (is_suspect) [[unlikely]] {
      try_suspect(lane);
    }
  }

  /// Apart, since a call in the middle of a move would cost every move its registers.
  [[gnu::noinline]] void try_suspect(Lane& lane) {
    if (settings_.ko != Ko::simple && repeats(lane)) {
      lane.policy.bar(grid_, lane.turn, lane.point);
    } else {
      play_legal(lane, lane.point);
    }
  }

  [[gnu::noinline, gnu::flatten]] void play_legal(Lane& lane, long point) {
    play(lane, point, [](const Trial& /*trial*/, bool /*is_novel*/) { return true; });
  }

  bool repeats(const Lane& lane) const {
    const bool is_suicide =
        Policy::plays_suicides(settings_) &&
        !lane.turn.board.planes().without_suicide(grid_, lane.turn.mover).has(lane.point);
    const typename EventLog<words>::KoContext context{grid_, lane.turn.board.planes(),
                                                      lane.turn.mover, settings_.ko};
    const Points move = grid_.only(lane.point);
    return (is_suicide ? lane.history.among_suicides(context, move)
                       : lane.history.among_stones(context, move))
        .any();
  }

  void pass(Lane& lane) {
    lane.history.add_pass(grid_, lane.turn.mover);
    lane.turn.pass(grid_);
    lane.policy.begin_turn(grid_, lane.turn);
    --lane.moves_left;
  }

  template <class Accept>
  void play(Lane& lane, long point, Accept accept) {
    const BitGrid<words>& grid = grid_;
    EventLog<words>& history = lane.history;
    const auto accept_and_log = [&](const Trial& trial) {
      const bool is_novel = history.is_novel(trial.stone, trial.mover);
      if (!accept(trial, is_novel)) return false;
      history.add_stone(point, trial.stone, trial.mover, is_novel);
      lane.passes = 0;
      --lane.moves_left;
      return true;
    };
    const auto log_loss = [&history](Side side, int lost) { history.add_loss(side, lost); };
    if (lane.turn.play(grid, point, accept_and_log, log_loss))
      lane.policy.begin_turn(grid, lane.turn);
  }

  /// Returns false if no job is left that needs a move.
  [[gnu::noinline]] bool begin_game(Lane& lane) {
    while (!drained_ && source_.next(lane.job)) {
      const Job& job = lane.job;
      set_up(job.start);
      lane.turn.copy_start(start_);
      lane.history.begin(grid_, start_.board.planes(), job.start, lane.log);
      lane.policy.begin(settings_, grid_, job.key);
      lane.policy.begin_turn(grid_, lane.turn);
      lane.moves_left =
          job.line_length +
          (settings_.max_moves > 0 ? settings_.max_moves : moves_per_point * grid_.points());
      for (int i = 0; i < job.line_length; ++i) {
        const long point = grid_.point_of(job.line[i]);
        point == grid_.points() ? pass(lane) : play_legal(lane, point);
      }
      lane.passes = job.line_length > 0 ? 0 : job.start.passes;
      if (lane.passes < 2) return true;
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
    const auto areas = board.area(grid_);
    Planes stones;
    Area area{};
    for (const Side side : sides) {
      const Points& owned = areas.of[side];
      grid_.unpack(board.stones[side], stones.of[side]);
      grid_.unpack(owned, area.owned.of[side]);
      area.lead += side == black ? owned.count() : -owned.count();
    }

    const int move_count = lane.history.moves();
    const bool moves_wanted = lane.job.moves_wanted && settings_.moves_wanted;
    if (moves_wanted) lane.history.list_moves(grid_, moves_);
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
  const BitGrid<words>& grid_;
  Lane* active_[interleaved_games + 1] = {};  // Up to the first null.
  bool has_ended_ = false;                    // Some game has.
  bool drained_ = false;
  bool has_start_ = false;
  Start known_start_;
  TurnToPlay<words> start_;
  Lane lanes_[interleaved_games];
  Vertex moves_[max_moves + 1];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
