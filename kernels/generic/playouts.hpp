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
  Playouts(const Settings& settings, JobSource& feed) : settings_(settings), feed_(feed) {}

  void run() {
    refill(all());
    while (any(playing_ | starting_ | finished_)) {
      // Changing games takes a pass over the boards, so finished lanes wait for a few more.
      const LaneSelection picks(finished_);
      if (count_lanes(picks.lanes()) > boards_per_register / 2 || !any(playing_ | starting_)) {
        report(picks);
        refill(picks.lanes());
      } else {
        step();
      }
    }
  }

 private:
  using MoveCount = BitSlicedUInt<width_of(moves_per_point* G::limit* G::limit)>;

  bool checks_superko() const { return settings_.ko != Ko::simple; }
  bool keeps_journal() const { return checks_superko() || settings_.moves_wanted; }

  /// Each lane draws a candidate and tries it. The stone is played, or refused, or left undecided
  /// because the search for liberties needs longer; that lane draws the same point next time.
  void step() {
    candidates_.select(dice_.uniform_below(count_, decided_), spot_);
    const Bits passing = playing_ & count_.equals(0);
    const Bits trying = playing_ & ~passing;

    const Bits certain = liberties_.search(boards_, spot_, undecided_);
    const BitSlicedPlane<G>& airless = liberties_.airless();
    const BitSlicedPlane<G>& theirs = boards_.theirs();
    around_.aim(spot_);
    const Cross stifled = around_.read([&](int row, int column) { return airless[row][column]; });
    const Cross not_theirs =
        around_.read([&](int row, int column) { return ~theirs[row][column]; });
    const Cross taken{none(), stifled.up & ~not_theirs.up, stifled.down & ~not_theirs.down,
                      stifled.left & ~not_theirs.left, stifled.right & ~not_theirs.right};

    const Bits among_enemies = ~not_theirs.any_side();
    const Bits captures = taken.any_side();
    const Bits suicides = stifled.centre & ~captures;
    const Bits barred_at_once = among_enemies & (suicides | ko_.is_at(spot_));
    undecided_ = trying & (captures | suicides) & ~certain & ~barred_at_once;
    decided_ = trying & ~undecided_;
    refused_ =
        decided_ & (settings_.multi_stone_suicide ? barred_at_once : barred_at_once | suicides);

    const Bits placed = decided_ & ~refused_;
    Change change{placed | passing, placed, placed & captures, placed & suicides};
    if (keeps_journal()) {
      const Bits novel = checks_superko() ? superko_.note(placed, spot_) : none();
      journal_.make_room(playing_ | finished_);
      journal_.write(change, spot_, taken, novel);
      if (checks_superko()) refuse_repetitions(change, novel);
    }

    ko_.update(change.moved, change.captures & among_enemies, taken, spot_);
    count_move(change);
    count_ =
        candidates_.update(boards_, change, spot_, airless, change.moved | starting_, refused_);
    playing_ |= starting_;
    starting_ = none();
  }

  void refuse_repetitions(Change& change, Bits novel) {
    const Bits repeating = superko_.repeating(change, novel, passed_last_, jobs_);
    change.cancel(repeating);
    refused_ |= repeating;
    journal_.retract(repeating);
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

  /// Takes the games off the boards, scores them, and hands them to the feed.
  [[gnu::noinline]] void report(LaneSelection picks) {
    PlaneBatch planes[] = {PlaneBatch(geometry_.rows()), PlaneBatch(geometry_.rows())};
    boards_.take(picks, planes);
    Bits left[2];
    for (int side = black; side <= white; ++side) {
      planes[side].store(boards_per_register,
                         [&](int board) { return &final_stones_[board].of[side]; });
      left[side] = planes[side].sizes();
    }
    count_area_batch(geometry_.shape(), planes, boards_per_register, areas_);
    const Bits moves = moves_.read(picks);
    const Bits played[] = {stones_played_[black].read(picks), stones_played_[white].read(picks)};

    for_each_lane(picks.lanes(), [&](int lane) {
      const int board = LaneSelection::word_of(lane);
      const Job& job = jobs_[lane];
      const auto lost = [&](Side side) {
        return stones_at_start_[lane][side] + element<int>(played[side], board) -
               element<int>(left[side], board);
      };
      feed_.finish(
          {.job = &job,
           .stones = &final_stones_[board],
           .area = &areas_[board],
           .moves = job.moves_wanted && settings_.moves_wanted ? journal_.vertices(lane) : nullptr,
           .move_count = element<int>(moves, board),
           .prisoners = {lost(white), lost(black)},
           .capped = !has(passed_twice_, lane)});
    });
  }

  /// Gives the lanes new games, while the feed has any.
  [[gnu::noinline]] void refill(Bits lanes) {
    finished_ &= ~lanes;
    if (drained_) return;
    ko_.clear(lanes);
    count_.clear(lanes);
    if (checks_superko()) superko_.clear(lanes);
    moves_.clear(lanes);
    for (MoveCount& played : stones_played_) played.clear(lanes);
    passed_last_ &= ~lanes;
    passed_twice_ &= ~lanes;
    decided_ &= ~lanes;

    for_each_lane(lanes, [&](int lane) {
      drained_ = drained_ || !feed_.next(jobs_[lane]);
      if (!drained_) begin(lane, jobs_[lane]);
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
    if (start.to_move == white) boards_.give_white_the_move(lane);
    ko_.start(lane, start.ko);
    dice_.seed(lane, job.key);
    journal_.start(lane);
    if (checks_superko() && (has_stones || start.history_size > 0)) superko_.start(lane, start);
    flip_if(start.passes >= 1, passed_last_, lane);
    flip_if(start.passes >= 2, passed_twice_, lane);
    flip(start.passes >= 2 ? finished_ : starting_, lane);
  }

  const Settings settings_;
  JobSource& feed_;
  const G geometry_{settings_.shape};
  bool drained_ = false;

  Bits starting_ = none();  // These wait a step, which lists their candidates.
  Bits playing_ = none();
  Bits finished_ = none();  // And not yet reported.
  Bits passed_last_ = none();
  Bits passed_twice_ = none();

  // What the last step came to.
  typename Candidates<G>::Count count_ = Candidates<G>::Count::zero();
  Bits decided_ = none();
  Bits undecided_ = none();
  Bits refused_ = none();

  MoveCount moves_ = MoveCount::zero();
  MoveCount stones_played_[2] = {MoveCount::zero(), MoveCount::zero()};
  OneHotPoint<G> spot_;
  Sfc16 dice_;
  SimpleKo<G> ko_{geometry_};
  Neighborhood<G> around_{geometry_};
  Boards<G> boards_{geometry_};
  LibertySearch<G> liberties_{geometry_};
  Candidates<G> candidates_{geometry_};
  MoveLog<G> journal_{geometry_};
  Superko<G> superko_{geometry_, settings_, boards_, liberties_.airless(), journal_};

  Job jobs_[lane_count];
  int stones_at_start_[lane_count][2];
  Planes final_stones_[boards_per_register] = {};
  Area areas_[boards_per_register];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
