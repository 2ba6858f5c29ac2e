// Uniform playouts, one game in each lane. docs/design.md explains the method.
#pragma once

#include "generic/area.hpp"
#include "generic/buffer.hpp"
#include "generic/candidates.hpp"
#include "generic/liberties.hpp"
#include "generic/move_log.hpp"
#include "generic/random.hpp"
#include "generic/simple_ko.hpp"
#include "generic/superko.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <class G>
class Playouts {
 public:
  Playouts(const Settings& settings, JobSource& source) : settings_(settings), source_(source) {}

  void run() {
    refill(all());
    while (any(playing_ | starting_ | finished_)) {
      // Changing games takes a pass over the boards, so finished lanes wait for a few more.
      const LaneSelection selection(finished_);
      if (count_lanes(selection.lanes()) > boards_per_register / 2 || !any(playing_ | starting_)) {
        report(selection);
        refill(selection.lanes());
      } else {
        step();
      }
    }
  }

 private:
  using MoveCount = BitSlicedUInt<width_of(moves_per_point* G::limit* G::limit)>;

  bool checks_superko() const { return settings_.ko != Ko::simple; }
  bool logs_moves() const { return checks_superko() || settings_.moves_wanted; }

  /// Each lane draws a candidate and tries it. The stone is played, or rejected, or left undecided
  /// because the liberty fill has not converged; that lane draws the same point next time.
  void step() {
    candidates_.select(rng_.uniform_below(count_, decided_), target_);
    const Bits passing = playing_ & count_.equals(0);
    const Bits trying = playing_ & ~passing;

    const Bits certain = liberties_.search(boards_, target_, undecided_);
    const BitSlicedPlane<G>& no_liberty = liberties_.no_liberty();
    const BitSlicedPlane<G>& theirs = boards_.theirs();
    neighborhood_.center_on(target_);
    const Cross dead =
        neighborhood_.read([&](int row, int column) { return no_liberty[row][column]; });
    const Cross not_theirs =
        neighborhood_.read([&](int row, int column) { return ~theirs[row][column]; });
    const Cross captured_sides{none(), dead.up & ~not_theirs.up, dead.down & ~not_theirs.down,
                               dead.left & ~not_theirs.left, dead.right & ~not_theirs.right};

    const Bits among_enemies = ~not_theirs.any_side();
    const Bits captures = captured_sides.any_side();
    const Bits suicides = dead.centre & ~captures;
    const Bits known_illegal = among_enemies & (suicides | ko_.is_at(target_));
    undecided_ = trying & (captures | suicides) & ~certain & ~known_illegal;
    decided_ = trying & ~undecided_;
    rejected_ =
        decided_ & (settings_.multi_stone_suicide ? known_illegal : known_illegal | suicides);

    const Bits placed = decided_ & ~rejected_;
    Change change{placed | passing, placed, placed & captures, placed & suicides};
    if (logs_moves()) {
      const Bits novel = checks_superko() ? superko_.note(placed, target_) : none();
      log_.make_room(playing_ | finished_);
      log_.write(change, target_, captured_sides, novel);
      if (checks_superko()) reject_repetitions(change, novel);
    }

    ko_.update(change.moved, change.captures & among_enemies, captured_sides, target_);
    count_move(change);
    count_ = candidates_.update(boards_, change, target_, no_liberty, change.moved | starting_,
                                rejected_);
    playing_ |= starting_;
    starting_ = none();
  }

  void reject_repetitions(Change& change, Bits novel) {
    const Bits repeating = superko_.repeating(change, novel, passed_last_, jobs_);
    change.cancel(repeating);
    rejected_ |= repeating;
    log_.retract(repeating);
    superko_.update(change, novel);
  }

  [[gnu::flatten]] void count_move(const Change& change) {
    moves_.increment(change.moved);
    stones_played_[black].increment(change.placed & ~boards_.white_to_move());
    stones_played_[white].increment(change.placed & boards_.white_to_move());

    const Bits passed = change.moved & ~change.placed;
    passed_twice_ |= passed & passed_last_;
    passed_last_ = choose(change.moved, passed, passed_last_);
    finished_ |= playing_ & (passed_twice_ | moves_.equals(moves_per_point * geometry_.points()));
    playing_ &= ~finished_;
  }

  /// Takes the games off the boards, scores them, and hands them to the source.
  [[gnu::noinline]] void report(LaneSelection selection) {
    PlaneBatch planes[] = {PlaneBatch(geometry_.rows()), PlaneBatch(geometry_.rows())};
    boards_.take(selection, planes);
    Bits left[2];
    for (int side = black; side <= white; ++side) {
      planes[side].store(boards_per_register,
                         [&](int board) { return &final_stones_[board].of[side]; });
      left[side] = planes[side].sizes();
    }
    count_area_batch(geometry_.shape(), planes, boards_per_register, areas_);
    const Bits moves = moves_.read(selection);
    const Bits played[] = {stones_played_[black].read(selection),
                           stones_played_[white].read(selection)};

    for_each_lane(selection.lanes(), [&](int lane) {
      const int board = LaneSelection::word_of(lane);
      const Job& job = jobs_[lane];
      const auto lost = [&](Side side) {
        return stones_at_start_[lane][side] + element<int>(played[side], board) -
               element<int>(left[side], board);
      };
      source_.finish(
          {.job = &job,
           .stones = &final_stones_[board],
           .area = &areas_[board],
           .moves = job.moves_wanted && settings_.moves_wanted ? log_.vertices(lane) : nullptr,
           .move_count = element<int>(moves, board),
           .prisoners = {lost(white), lost(black)},
           .capped = !has(passed_twice_, lane)});
    });
  }

  /// Gives the lanes new games, while the source has any.
  [[gnu::noinline]] void refill(Bits lanes) {
    finished_ &= ~lanes;
    if (source_empty_) return;
    ko_.clear(lanes);
    count_.clear(lanes);
    if (checks_superko()) superko_.clear(lanes);
    moves_.clear(lanes);
    for (MoveCount& played : stones_played_) played.clear(lanes);
    passed_last_ &= ~lanes;
    passed_twice_ &= ~lanes;
    decided_ &= ~lanes;

    for_each_lane(lanes, [&](int lane) {
      source_empty_ = source_empty_ || !source_.next(jobs_[lane]);
      if (!source_empty_) begin(lane, jobs_[lane]);
    });
  }

  bool is_empty(const Planes& stones) const {
    std::uint32_t points = 0;
    for (int row = 0; row < geometry_.rows(); ++row)
      points |= stones.of[black].row[row] | stones.of[white].row[row];
    return points == 0;
  }

  int size_of(const Plane& plane) const {
    int size = 0;
    for (int row = 0; row < geometry_.rows(); ++row) size += __builtin_popcount(plane.row[row]);
    return size;
  }

  void begin(int lane, const Job& job) {
    const Start& start = job.start;
    const bool has_stones = !is_empty(start.stones);
    for (int side = black; side <= white; ++side) {
      stones_at_start_[lane][side] = has_stones ? size_of(start.stones.of[side]) : 0;
    }
    if (has_stones) boards_.write(lane, start.stones, start.to_move);
    if (start.to_move == white) boards_.set_white_to_move(lane);
    ko_.start(lane, start.ko);
    rng_.seed(lane, job.key);
    log_.start(lane);
    if (checks_superko() && (has_stones || start.history != nullptr)) superko_.start(lane, start);
    flip_if(start.passes >= 1, passed_last_, lane);
    flip_if(start.passes >= 2, passed_twice_, lane);
    flip(start.passes >= 2 ? finished_ : starting_, lane);
  }

  const Settings settings_;
  JobSource& source_;
  const G geometry_{settings_.shape};
  bool source_empty_ = false;

  Bits starting_ = none();  // These wait a step, which lists their candidates.
  Bits playing_ = none();
  Bits finished_ = none();  // And not yet reported.
  Bits passed_last_ = none();
  Bits passed_twice_ = none();

  // The results of the last step.
  typename Candidates<G>::Count count_ = Candidates<G>::Count::zero();
  Bits decided_ = none();
  Bits undecided_ = none();
  Bits rejected_ = none();

  MoveCount moves_ = MoveCount::zero();
  MoveCount stones_played_[2] = {MoveCount::zero(), MoveCount::zero()};
  OneHotPoint<G> target_;
  Sfc16 rng_;
  SimpleKo<G> ko_{geometry_};
  Neighborhood<G> neighborhood_{geometry_};
  Boards<G> boards_{geometry_};
  LibertySearch<G> liberties_{geometry_};
  Candidates<G> candidates_{geometry_};
  MoveLog<G> log_{geometry_};
  Superko<G> superko_{geometry_, settings_, boards_, liberties_.no_liberty(), log_};

  Job jobs_[lane_count];
  int stones_at_start_[lane_count][2];
  Planes final_stones_[boards_per_register] = {};
  Area areas_[boards_per_register];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
