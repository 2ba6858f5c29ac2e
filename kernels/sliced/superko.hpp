// Exact superko without hashes.
//
// A stone is *novel* if its colour has never stood on that point. While a novel stone is on the
// board, no position from before it can recur. And to come back to a position, a player who has
// placed stones since must have lost stones since. So a repetition needs the mover to have lost
// stones after its last novel one, and the opponent too, unless it only passes.
//
// That is kept bit-sliced, and rules out all but a few moves of a game. Most of those are cleared
// by one of the two latest novel stones. For the rest the game is taken back to a novel stone that
// survives, seldom more than a few moves, and whole boards are compared.
#pragma once

#include "sliced/liberties.hpp"
#include "sliced/single_board.hpp"
#include "sliced/step_log.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// One novel stone of each lane, and what has happened since it was played.
template <class G>
struct NovelStone {
  BinaryPoint<G> point = {};
  Bits exists = none();
  Bits is_movers = none();
  Bits mover_lost = none();
  Bits opponent_lost = none();
  Bits moves_since[3] = {};  ///< At least one, two and three moves have followed.

  /// The lanes where a cycle that ends with the change could begin after the stone. A cycle of two
  /// moves is a simple ko, which is rejected already. Without suicide, one of three is "sending
  /// two, returning one", which can end in a capture only of the lone stone that has just captured.
  /// Those lanes are in `recaptures`.
  Bits leaves_room(const Change& change, Bits recaptures, bool with_suicide) const {
    const Bits mover_is_even = mover_lost | change.suicides;
    if (with_suicide) return ~exists | (mover_is_even & moves_since[1]);
    const Bits is_long_enough = moves_since[2] | (moves_since[1] & (recaptures | ~change.captures));
    return ~exists | (mover_is_even & (opponent_lost | change.captures) & is_long_enough);
  }

  void follow(const Change& change) {
    is_movers ^= change.moved;
    moves_since[2] |= moves_since[1] & change.moved;
    moves_since[1] |= moves_since[0] & change.moved;
    moves_since[0] |= change.moved;
    mover_lost |= change.suicides;
    opponent_lost |= change.captures;
    const Bits swapped = (mover_lost ^ opponent_lost) & change.moved;
    mover_lost ^= swapped;
    opponent_lost ^= swapped;
  }

  void replace(Bits lanes, const NovelStone& other) {
    const auto take = [&](Bits& bits, Bits from) { bits = replace_where(bits, from, lanes); };
    point.replace(lanes, other.point);
    take(exists, other.exists);
    take(is_movers, other.is_movers);
    take(mover_lost, other.mover_lost);
    take(opponent_lost, other.opponent_lost);
    unrolled<3>([&](int i) { take(moves_since[i], other.moves_since[i]); });
  }
};

template <class G>
class Superko {
 public:
  Superko(G geometry, const Settings& settings, const Boards<G>& boards,
          const LibertySearch<G>& liberties, StepLog<G>& log)
      : geometry_(geometry),
        settings_(settings),
        boards_(boards),
        liberties_(liberties),
        log_(log) {}

  /// Starts games in the selected lanes. `occupied` has the points where each colour has stood.
  void start(LaneSelection selection, const PlaneBatch (&occupied)[2]) {
    only_growing_ &= ~selection.lanes();
    for (NovelStone<G>& stone : latest_) stone.exists &= ~selection.lanes();
    for (int side = black; side <= white; ++side) {
      anchored_[side] &= ~selection.lanes();
      write_lanes(geometry_, selection, occupied[side], seen_[side]);
      selection.write(occupied[side].sizes(), 0, odd_seen_[side]);
    }
  }

  /// The lanes where a stone that removes nothing is known to repeat no position.
  Bits allows_any_quiet_stone(Bits opponent_passed) const {
    return is_anchored(Change(), none(), opponent_passed) | only_growing_;
  }

  /// Records a local step, which is the last in the log, and returns the novel stones among those
  /// `placed` in the full step after it. Should such a stone be rejected after all, a later one is
  /// merely looked at more closely than it need be.
  ///
  /// A colour places at most one stone in the two steps, so one pass over its plane serves both.
  Bits note(const Change& local, const OneHotPoint<G>& local_target,
            const BinaryPoint<G>& local_point, Bits placed, const OneHotPoint<G>& target) {
    Bits novel_before = none();
    Bits novel = none();
    for (int side = black; side <= white; ++side) {
      const Bits moves = side == white ? boards_.white_to_move() : ~boards_.white_to_move();
      const Bits is_new =
          mark_seen(side, local.placed & ~moves, local_target, placed & moves, target);
      novel_before |= is_new & ~moves;
      novel |= is_new & moves;
    }
    log_.set_last_novel(novel_before);
    update(local, local_point, novel_before, boards_.white_to_move() ^ local.moved);
    return novel;
  }

  struct Verdict {
    Bits repeats = none();
    Bits unknown = none();  ///< The log has overwritten the moves that would decide it.
  };

  /// Judges the stones of a full step, which is the last in the log.
  [[gnu::noinline]] Verdict judge(const Change& change, Bits novel, Bits recaptures,
                                  Bits opponent_passed, const Job* jobs) {
    only_growing_ &= ~(change.captures | change.suicides);
    Bits suspects = change.placed & ~is_anchored(change, novel, opponent_passed) & ~only_growing_;
    for (const NovelStone<G>& stone : latest_) {
      const Bits has_room = stone.leaves_room(change, recaptures, settings_.multi_stone_suicide);
      Bits cleared = none();
      for_each_lane(suspects & ~has_room,
                    [&](int lane) { cleared |= lane_alone(lane) & survives(stone, lane, change); });
      suspects &= ~cleared;
    }

    Verdict verdict;
    for_each_lane(suspects, [&](int lane) {
      const Match match = compare_with_past(lane, jobs[lane].start);
      flip_if(match == Match::repeats, verdict.repeats, lane);
      flip_if(match == Match::unknown, verdict.unknown, lane);
      if (match == Match::none) only_growing_ |= lane_alone(lane);
    });
    return verdict;
  }

  /// Records the moves that were accepted.
  [[gnu::noinline, gnu::flatten]] void update(const Change& change, const BinaryPoint<G>& point,
                                              Bits novel, Bits white_moves) {
    const NovelStone<G> played{.point = point, .exists = all()};
    const Bits stays = novel & change.placed & ~change.suicides;
    for (NovelStone<G>& stone : latest_) stone.follow(change);
    latest_[1].replace(stays, latest_[0]);
    latest_[0].replace(stays, played);
    for (int side = 0; side < 2; ++side) {
      const Bits moves = side == white ? white_moves : ~white_moves;
      const Bits loses = choose(moves, change.suicides, change.captures);
      anchored_[side] = (anchored_[side] | (novel & change.placed & moves)) & ~loses;
    }
  }

 private:
  /// How a new position compares with the earlier ones.
  enum class Match : std::uint8_t {
    none,
    within,  ///< One of them holds all its stones, so adding more may yet repeat that one.
    repeats,
    unknown,
  };

  /// The lanes where a player will have lost nothing since its last novel stone.
  Bits is_anchored(const Change& change, Bits novel, Bits opponent_passed) const {
    const Bits white_moves = boards_.white_to_move();
    const Bits mover = choose(white_moves, anchored_[white], anchored_[black]) | novel;
    Bits opponent = choose(white_moves, anchored_[black], anchored_[white]);
    if (settings_.multi_stone_suicide) opponent &= ~opponent_passed;
    return (mover & ~change.suicides) | (opponent & ~change.captures);
  }

  /// Adds the `first` point in the lanes of `in_first`, and the `second` likewise. Returns the
  /// lanes where the point is new: there the number of points seen turns from odd to even, or back.
  [[gnu::noinline, gnu::flatten]] Bits mark_seen(int side, Bits in_first,
                                                 const OneHotPoint<G>& first, Bits in_second,
                                                 const OneHotPoint<G>& second) {
    Bits in_column[G::limit];
    geometry_.for_each_column([&](int column) {
      in_column[column] = replace_where(second.column[column], first.column[column], in_first);
    });
    Bits odd = none();
    rolled(0, geometry_.rows(), [&](int row) {
      const Bits in_row = (first.row[row] & in_first) | (second.row[row] & in_second);
      Bits* const seen = seen_[side][row];
      Bits odd_in_row = none();
      geometry_.for_each_column([&](int column) {
        odd_in_row ^= seen[column] = (in_row & in_column[column]) | seen[column];
      });
      odd ^= odd_in_row;
    });
    const Bits is_new = odd ^ odd_seen_[side];
    odd_seen_[side] = odd;
    return is_new;
  }

  /// Holds `lane` if its novel stone is still there after the change.
  Bits survives(const NovelStone<G>& novel, int lane, const Change& change) const {
    const int row = novel.point.row.in_lane(lane);
    const int column = novel.point.column.in_lane(lane);
    const Bits theirs = boards_.theirs()[row][column];
    const Bits filled = boards_.filled()[row][column];
    const Bits removed =
        liberties_.no_liberty()[row][column] & ((theirs & change.captures) | change.suicides);
    return filled & (theirs ^ novel.is_movers) & ~removed;
  }

  [[gnu::noinline, gnu::flatten]] Match compare_with_past(int lane, const Start& start) const {
    const int player = has(boards_.white_to_move(), lane) ? white : black;
    Planes stones;
    boards_.read(lane, stones);
    SingleBoard<G> board(grid_, stones);
    SingleBoard<G> result = board;
    Match match = Match::none;
    const auto is_repeated = [&](const SingleBoard<G>& earlier, int to_move, bool after_pass) {
      if (!result.is_within(earlier)) return false;
      const bool counts = settings_.ko == Ko::positional ||
                          (to_move != player && (settings_.ko == Ko::situational || !after_pass));
      match = counts && earlier.is_within(result) ? Match::repeats : Match::within;
      return match == Match::repeats;
    };

    int moves_back = 0;
    const auto walk = log_.walk_back(lane, [&](LoggedMove move) {
      const int side = (player + moves_back) % 2;
      if (moves_back++ == 0) {
        result.play(side, move);
        return true;
      }
      const bool repeated = is_repeated(board, 1 - side, move.is_pass());
      const bool is_barrier = move.is(LoggedMove::novel) && result.has(side, move.vertex());
      if (repeated || is_barrier) return false;
      board.undo(side, move);
      return true;
    });
    if (walk == StepLog<G>::Walk::overwritten) return Match::unknown;
    if (walk == StepLog<G>::Walk::stopped) return match;

    if (is_repeated(board, start.to_move, start.passes > 0)) return match;
    for (const HistoryEntry* entry = start.history;
         entry != nullptr && entry->previous != nullptr;) {
      if (entry->novel != no_point && result.has(entry->to_move ^ 1, entry->novel)) break;
      entry = entry->previous;
      if (is_repeated({grid_, entry->stones}, entry->to_move, entry->after_pass)) break;
    }
    return match;
  }

  G geometry_;
  const typename SingleBoard<G>::Grid& grid_ = SingleBoard<G>::Grid::of(geometry_.shape());
  const Settings& settings_;
  const Boards<G>& boards_;
  const LibertySearch<G>& liberties_;
  StepLog<G>& log_;

  /// By colour: the lanes where it has played a novel stone since it last lost any.
  Bits anchored_[2] = {none(), none()};
  /// The lanes whose stones were found in no earlier position all together, and have lost none.
  Bits only_growing_ = none();
  NovelStone<G> latest_[2];  // The latest first.
  /// By colour: where it has ever stood.
  BitSlicedPlane<G> seen_[2] = {BitSlicedPlane<G>(none()), BitSlicedPlane<G>(none())};
  Bits odd_seen_[2] = {none(), none()};  // The lanes where those are an odd number of points.
};

}  // namespace hoshi::kernels::HOSHI_TARGET
