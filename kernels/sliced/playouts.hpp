// Uniform playouts, one game in each lane. docs/architecture.md explains the method.
//
// In each step every lane draws a point and plays it, rejects it, or leaves it undecided. Local
// steps, which see only a window around the point, alternate with full ones, which search the whole
// board.
#pragma once

#include "scoring/area.hpp"
#include "simd/buffer.hpp"
#include "sliced/candidates.hpp"
#include "sliced/liberties.hpp"
#include "sliced/local_liberties.hpp"
#include "sliced/random.hpp"
#include "sliced/simple_ko.hpp"
#include "sliced/step_log.hpp"
#include "sliced/superko.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <class G>
class Playouts {
 public:
  Playouts(const Settings& settings, JobSource& source) : settings_(settings), source_(source) {}

  void run() {
    for (Bits idle = all(); any(idle) && !source_empty_; idle &= ~(starting_ | finished_))
      refill(LaneSelection(idle));
    while (any(playing_ | starting_ | finished_)) {
      // Changing games takes a pass over the boards, so finished lanes wait for a few more.
      const LaneSelection selection(finished_);
      if (selection.size() >= lanes_per_refill || !any(playing_ | starting_)) {
        report(selection);
        refill(selection);
      } else {
        full_step(local_step());
      }
    }
  }

 private:
  // Waiting costs more on a large board, and changing games on a small one.
  static constexpr int lanes_per_refill = boards_per_register * (G::limit <= 9 ? 5 : 4) / 8 + 1;

  using StoneCount = BitSlicedUInt<width_of((moves_per_point + 1) * G::limit * G::limit)>;
  using MoveCount = BitSlicedUInt<width_of(moves_per_point* G::limit* G::limit)>;

  /// Each lane's target, and the rows around it.
  template <int radius>
  struct Draw {
    OneHotPoint<G> target;
    BinaryPoint<G> point;  ///< The target again, where a step needs it so.
    Strip<G, radius> empty;
    Strip<G, radius> theirs;
    Bits passing;
    Bits trying;
  };

  bool checks_superko() const { return settings_.ko != Ko::simple; }
  bool wants_moves(const Job& job) const { return job.moves_wanted && settings_.moves_wanted; }
  bool logs_moves() const { return checks_superko() || log_.keeps_any(); }

  /// Draws a candidate in each lane. One that the last step left undecided draws the same again.
  template <int radius>
  void draw(Draw<radius>& drawn) {
    const auto rank = candidates_.select_row(rng_.uniform_below(count_, decided_), drawn.target);
    read_strips(drawn);
    candidates_.select_column(rank, drawn.empty, drawn.theirs, drawn.target);
    drawn.passing = playing_ & count_.equals(0);
    drawn.trying = playing_ & ~drawn.passing;
  }

  template <int radius>
  [[gnu::noinline, gnu::flatten]] void read_strips(Draw<radius>& drawn) const {
    const LineSelector<G, radius> rows(drawn.target.row, geometry_.rows());
    read_strip<true>(geometry_, rows, boards_.filled(), drawn.empty);
    read_strip<false>(geometry_, rows, boards_.theirs(), drawn.theirs);
  }

  /// Plays the quiet moves, and rejects the one-stone suicides, that a 5×5 window proves.
  [[gnu::noinline]] Change local_step() {
    draw(local_);
    Window<2> empty;
    Window<2> theirs;
    read_local_windows(empty, theirs);
    const LocalVerdict verdict = judge_locally(geometry_, local_.target, empty, theirs);

    const Bits quiet = local_.trying & verdict.captures_nothing;
    Bits placed = quiet & verdict.has_liberty;
    if (checks_superko()) placed &= superko_.allows_any_quiet_stone(passed_last_);
    const Change change{placed | local_.passing, placed, quiet & verdict.among_enemies, none(),
                        none()};
    decided_ = change.placed | change.rejected;
    unconverged_ &= ~decided_;
    if (logs_moves()) {
      local_.point = BinaryPoint<G>::of(local_.target);
      log_.write(change, local_.point, Sides(), none());
    }
    apply<false>(change, local_.target);
    playing_ |= starting_;
    starting_ = none();
    return change;
  }

  [[gnu::noinline, gnu::flatten]] void read_local_windows(Window<2>& empty,
                                                          Window<2>& theirs) const {
    const LineSelector<G, 2> columns(local_.target.column, geometry_.columns());
    read_window(columns, local_.empty, empty);
    read_window(columns, local_.theirs, theirs);
  }

  [[gnu::noinline, gnu::flatten]] Sides read_enemy_sides() const {
    Window<1> theirs;
    read_window(LineSelector<G, 1>(full_.target.column, geometry_.columns()), full_.theirs, theirs);
    return theirs.mirror(theirs.sides());
  }

  /// Decides any move from a search of the whole board, unless that has not converged.
  [[gnu::noinline]] void full_step(const Change& local) {
    draw(full_);
    const OneHotPoint<G>& target = full_.target;
    const Sides enemies = read_enemy_sides();
    const Bits converged = liberties_.search(boards_, target, unconverged_);
    const Window<1> no_liberty = read_window(geometry_, target, liberties_.no_liberty());

    const Sides captured = no_liberty.mirror(no_liberty.sides()) & enemies;
    const Bits captures = captured.any_side();
    const Bits suicides = no_liberty(0, 0) & ~captures;
    const Bits among_enemies = (enemies | edges_within(1, geometry_, target)).all_sides();
    const BinaryPoint<G>& point = full_.point = BinaryPoint<G>::of(target);
    const Bits recaptures = ko_.is_at(point);
    const Bits known_illegal = among_enemies & (suicides | recaptures);
    unconverged_ = full_.trying & (captures | suicides) & ~converged & ~known_illegal;
    decided_ = full_.trying & ~unconverged_;

    const Bits illegal = settings_.multi_stone_suicide ? known_illegal : known_illegal | suicides;
    const Bits placed = decided_ & ~illegal;
    Change change{placed | full_.passing, placed, decided_ & illegal, placed & captures,
                  placed & suicides};
    if (checks_superko()) {
      const Bits novel = superko_.note(local, local_.target, local_.point, placed, target);
      log_.write(change, point, captured, novel);
      reject_repetitions(change, novel, recaptures);
    } else if (logs_moves()) {
      log_.write(change, point, captured, none());
    }
    if (any(change.suicides)) remove_own_chains(change.suicides);
    apply<true>(change, target);
    ko_.note_captures(change.captures & among_enemies, captured, point);
  }

  /// A game whose log no longer reaches back far enough is played again, with all its moves kept.
  void reject_repetitions(Change& change, Bits novel, Bits recaptures) {
    const auto [repeats, unknown] = superko_.judge(change, novel, recaptures, passed_last_, jobs_);
    if (any(repeats | unknown)) {
      change.cancel(repeats | unknown);
      log_.retract(repeats);
      candidates_.exclude(repeats, full_.target);
      candidates_.end_turn(unknown);
      playing_ &= ~unknown;
      finished_ |= unknown;
      restarting_ |= unknown;
    }
    superko_.update(change, full_.point, novel, boards_.white_to_move());
  }

  [[gnu::noinline]] void remove_own_chains(Bits lanes) {
    for (int row = 0; row < geometry_.rows(); ++row) {
      const Bits in_row = lanes & liberties_.is_relevant(row);
      if (!any(in_row)) continue;
      geometry_.for_each_column([&](int column) {
        boards_.row(row).filled[column] &= ~(liberties_.no_liberty()[row][column] & in_row);
      });
    }
  }

  template <bool captures>
  void apply(const Change& change, const OneHotPoint<G>& target) {
    count_move(change);
    boards_.end_turn(change.moved);
    ko_.end_turn(change.moved);
    candidates_.end_turn(change.moved);
    candidates_.update(boards_, change, [this, &target](int row, const Change& on_board) {
      const Change in_row{on_board.moved, on_board.placed & ~on_board.suicides & target.row[row],
                          on_board.rejected & target.row[row],
                          on_board.captures & liberties_.is_relevant(row), none()};
      return [in_row, &target, cells = boards_.row(row),
              dead = liberties_.no_liberty()[row]](int column) {
        return cells.template apply<captures>(column, in_row, load_once(target.column[column]),
                                              dead);
      };
    });
    count_ = candidates_.count();
  }

  [[gnu::noinline, gnu::flatten]] void count_move(const Change& change) {
    moves_.increment(change.moved);
    stones_played_[black].increment(change.placed & ~boards_.white_to_move());
    stones_played_[white].increment(change.placed & boards_.white_to_move());

    const Bits passed = change.moved & ~change.placed;
    passed_twice_ |= passed & passed_last_;
    passed_last_ = choose(change.moved, passed, passed_last_);
    finished_ |= playing_ & (passed_twice_ | moves_.equals(moves_per_point * geometry_.points()));
    playing_ &= ~finished_;
  }

  /// Scores the selected games, and hands them to the source.
  [[gnu::noinline]] void report(LaneSelection selection) {
    PlaneBatch planes[] = {PlaneBatch(geometry_.rows()), PlaneBatch(geometry_.rows())};
    for_each_lane(selection.lanes(),
                  [&](int lane) {  // A job has left the caches since its game began.
                    for (std::size_t byte = 0; byte < sizeof(Job); byte += 64)
                      __builtin_prefetch(reinterpret_cast<const char*>(&jobs_[lane]) + byte);
                  });
    boards_.read(selection, planes);
    Bits left[2];
    for (int side = black; side <= white; ++side) {
      planes[side].store(boards_per_register, geometry_.rows(),
                         [&](int board) { return &final_stones_[board].of[side]; });
      left[side] = planes[side].sizes();
    }
    count_area_batch(geometry_.shape(), planes, boards_per_register, geometry_.rows(), areas_);
    const Bits moves = moves_.read(selection);
    const Bits played[] = {stones_played_[black].read(selection),
                           stones_played_[white].read(selection)};

    for_each_lane(selection.lanes() & ~restarting_, [&](int lane) {
      const int board = LaneSelection::word_of(lane);
      const Job& job = jobs_[lane];
      const auto lost = [&](Side side) {
        return element<int>(played[side], board) - element<int>(left[side], board);
      };
      source_.finish({.job = &job,
                      .stones = &final_stones_[board],
                      .area = &areas_[board],
                      .moves = wants_moves(job) ? log_.vertices(lane) : nullptr,
                      .move_count = element<int>(moves, board),
                      .prisoners = {lost(white), lost(black)},
                      .capped = !has(passed_twice_, lane)});
    });
  }

  /// Gives the selected lanes new games, while the source has any.
  [[gnu::noinline]] void refill(LaneSelection selection) {
    const Bits lanes = selection.lanes();
    finished_ &= ~lanes;
    log_.stop_keeping(lanes);
    if (source_empty_ && !any(lanes & restarting_)) return;
    ko_.end_turn(lanes);
    count_.clear(lanes);
    moves_.clear(lanes);
    passed_last_ &= ~lanes;
    passed_twice_ &= ~lanes;
    decided_ &= ~lanes;

    const Start* starts[boards_per_register] = {};
    Bits white_to_move = none();
    bool has_stones = false;
    bool has_history = false;
    for_each_lane(lanes, [&](int lane) {
      if (!has(restarting_, lane)) {
        source_empty_ = source_empty_ || !source_.next(jobs_[lane]);
        if (source_empty_) return;
      }
      const Start& start = jobs_[lane].start;
      starts[LaneSelection::word_of(lane)] = &start;
      if (start.to_move == white) white_to_move |= lane_alone(lane);
      has_stones = has_stones || !is_empty(start.stones);
      has_history |= start.history != nullptr;
      begin(lane, jobs_[lane]);
    });
    restarting_ &= ~lanes;

    PlaneBatch planes[] = {PlaneBatch(geometry_.shape()), PlaneBatch(geometry_.shape())};
    const auto load = [&](auto planes_of) {
      for (int side = black; side <= white; ++side) {
        planes[side].load([&](int board) {
          return starts[board] != nullptr ? &planes_of(*starts[board])->of[side] : nullptr;
        });
      }
    };
    if (has_stones) load([](const Start& start) { return &start.stones; });
    boards_.write(selection, planes, white_to_move);
    for (int side = black; side <= white; ++side)
      stones_played_[side].write(selection, has_stones ? planes[side].sizes() : none());

    if (!checks_superko()) return;
    if (has_history) {
      load([](const Start& start) {
        return start.history != nullptr ? start.ever_occupied : &start.stones;
      });
    }
    superko_.start(selection, planes);
  }

  bool is_empty(const Planes& stones) const {
    std::uint32_t points = 0;
    for (int row = 0; row < geometry_.rows(); ++row)
      points |= stones.of[black].row[row] | stones.of[white].row[row];
    return points == 0;
  }

  void begin(int lane, const Job& job) {
    ko_.start(lane, job.start.ko);
    rng_.seed(lane, job.key);
    log_.start(lane, wants_moves(job) || has(restarting_, lane));
    flip_if(job.start.passes >= 1, passed_last_, lane);
    flip_if(job.start.passes >= 2, passed_twice_, lane);
    flip(job.start.passes >= 2 ? finished_ : starting_, lane);
  }

  const Settings settings_;
  JobSource& source_;
  const G geometry_{settings_.shape};
  bool source_empty_ = false;

  Bits starting_ = none();  // New games wait a step, which counts their candidates.
  Bits playing_ = none();
  Bits finished_ = none();    // These games have ended, and are not yet reported.
  Bits restarting_ = none();  // Those of `finished_` that will play the same job again.
  Bits passed_last_ = none();
  Bits passed_twice_ = none();

  // The results of the last step.
  typename Candidates<G>::Count count_ = Candidates<G>::Count::zero();
  Bits decided_ = none();
  Bits unconverged_ = none();

  MoveCount moves_ = MoveCount::zero();
  StoneCount stones_played_[2] = {};  // The start position's stones are included.
  Draw<2> local_;
  Draw<1> full_;
  Sfc16 rng_;
  SimpleKo<G> ko_;
  Boards<G> boards_{geometry_};
  LibertySearch<G> liberties_{geometry_};
  Candidates<G> candidates_{geometry_};
  StepLog<G> log_{geometry_};
  Superko<G> superko_{geometry_, settings_, boards_, liberties_, log_};

  Job jobs_[lane_count];
  Planes final_stones_[boards_per_register] = {};
  Area areas_[boards_per_register] = {};
};

}  // namespace hoshi::kernels::HOSHI_TARGET
