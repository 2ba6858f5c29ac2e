// Exact superko without hashes.
//
// A stone is *novel* if its colour has never stood on that point. While a novel stone is on the
// board, no position from before it can recur. And to come back to a position, a player who has
// placed stones since must have lost stones since. So a repetition needs the mover to have lost
// stones after its last novel one, and the opponent too, unless it only passes.
//
// That is kept bit-sliced, and rules out all but a few moves of a game. Most of those are cleared
// by the latest novel stone. For the rest the game is taken back to a novel stone that survives,
// seldom more than a few moves, and whole boards are compared.
#pragma once

#include "generic/move_log.hpp"
#include "generic/single_board.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// Each lane's latest novel stone, and what has happened since it was played.
struct LatestNovelStone {
  BitSlicedUInt<LoggedMove::vertex_width> vertex = BitSlicedUInt<LoggedMove::vertex_width>::zero();
  Bits exists = none();
  Bits is_movers = none();
  Bits mover_lost = none();
  Bits opponent_lost = none();
  Bits one_move_since = none();  ///< At least.
  Bits two_moves_since = none();

  /// The lanes where a cycle that ends with the change could begin after the stone. A cycle of two
  /// moves is a simple ko, which is rejected already.
  Bits leaves_room(const Change& change, bool with_suicide) const {
    const Bits opponent_is_even = with_suicide ? all() : opponent_lost | change.captures;
    return ~exists | ((mover_lost | change.suicides) & opponent_is_even & two_moves_since);
  }

  void update(const Change& change, Bits novel, const BitSlicedUInt<LoggedMove::width>& record) {
    novel &= change.placed & ~change.suicides;
    unrolled<LoggedMove::vertex_width>(
        [&](int i) { vertex.bit[i] = choose(novel, record.bit[i], vertex.bit[i]); });
    exists |= novel;
    is_movers = (is_movers ^ change.moved) & ~novel;
    two_moves_since = (two_moves_since | (one_move_since & change.moved)) & ~novel;
    one_move_since = (one_move_since | change.moved) & ~novel;

    mover_lost |= change.suicides;
    opponent_lost |= change.captures;
    const Bits swapped = (mover_lost ^ opponent_lost) & change.moved;
    mover_lost = (mover_lost ^ swapped) & ~novel;
    opponent_lost = (opponent_lost ^ swapped) & ~novel;
  }
};

template <class G>
class Superko {
 public:
  Superko(G geometry, const Settings& settings, const Boards<G>& boards,
          const BitSlicedPlane<G>& no_liberty, const MoveLog<G>& log)
      : geometry_(geometry),
        settings_(settings),
        boards_(boards),
        no_liberty_(no_liberty),
        log_(log) {}

  void clear(Bits lanes) {
    odd_seen_ &= ~lanes;
    only_growing_ &= ~lanes;
    latest_.exists &= ~lanes;
    for (int side = 0; side < 2; ++side) {
      anchored_[side] &= ~lanes;
      for (int row = 0; row < geometry_.rows(); ++row) {
        geometry_.for_each_column([&](int column) { seen_[side][row][column] &= ~lanes; });
      }
    }
  }

  /// Sets up a lane that has been cleared.
  void start(int lane, const Start& start) {
    const Planes& occupied = start.history != nullptr ? *start.ever_occupied : start.stones;
    std::uint32_t parities = 0;
    for (int side = 0; side < 2; ++side) {
      for (int row = 0; row < geometry_.rows(); ++row) {
        const std::uint32_t seen = occupied.of[side].row[row];
        write_row(lane, seen, seen_[side][row]);
        parities ^= seen;
      }
    }
    flip_if(__builtin_parity(parities) != 0, odd_seen_, lane);
  }

  /// Notes the stones of the lanes in `placed`, and returns those that are novel. Should the move
  /// be rejected after all, a later one is merely looked at more closely than it need be.
  [[gnu::noinline, gnu::flatten]] Bits note(Bits placed, const OneHotPoint<G>& target) {
    const Bits by_side[2] = {placed & ~boards_.white_to_move(), placed & boards_.white_to_move()};
    Bits odd[2] = {none(), none()};
    geometry_.for_each_strip([&]<int height>(Constant<height>, int top) {
      Bits in_row[2][height];
      unrolled<2 * height>(
          [&](int i) { in_row[i % 2][i / 2] = target.row[top + i / 2] & by_side[i % 2]; });
      geometry_.for_each_column([&](int column) {
        const Bits in_column = target.column[column];
        unrolled<2 * height>([&](int i) {
          odd[i % 2] ^= seen_[i % 2][top + i / 2][column] |= in_row[i % 2][i / 2] & in_column;
        });
      });
    });
    // A novel stone adds one to the points seen, which turns their number from odd to even or back.
    const Bits novel = odd_seen_ ^ odd[black] ^ odd[white];
    odd_seen_ ^= novel;
    return novel;
  }

  /// The lanes whose stone, which is the last move in the log, is forbidden.
  Bits repeating(const Change& change, Bits novel, Bits opponent_passed, const Job* jobs) {
    const Bits white_moves = boards_.white_to_move();
    const Bits mover_anchored =
        (choose(white_moves, anchored_[white], anchored_[black]) | novel) & ~change.suicides;
    Bits opponent_anchored =
        choose(white_moves, anchored_[black], anchored_[white]) & ~change.captures;
    if (settings_.multi_stone_suicide) opponent_anchored &= ~opponent_passed;

    const Bits has_room = latest_.leaves_room(change, settings_.multi_stone_suicide);
    Bits lanes = none();
    only_growing_ &= ~(change.captures | change.suicides);
    for_each_lane(change.placed & ~mover_anchored & ~opponent_anchored & ~only_growing_,
                  [&](int lane) {
                    if (has(has_room | ~latest_survives(lane, change), lane)) {
                      const Match match = compare_with_past(lane, jobs[lane].start);
                      flip_if(match == Match::repeats, lanes, lane);
                      flip_if(match == Match::none, only_growing_, lane);
                    }
                  });
    return lanes;
  }

  /// Takes in the moves that are really made.
  void update(const Change& change, Bits novel) {
    latest_.update(change, novel, log_.last_record());
    for (int side = 0; side < 2; ++side) {
      const Bits moves = side == white ? boards_.white_to_move() : ~boards_.white_to_move();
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
  };

  /// Holds `lane` if its latest novel stone is still there after the change.
  Bits latest_survives(int lane, const Change& change) const {
    const LoggedMove stone(latest_.vertex.in_lane(lane));
    const Bits theirs = boards_.theirs()[stone.row()][stone.column()];
    const Bits filled = boards_.filled()[stone.row()][stone.column()];
    const Bits removed = change.removes(theirs, no_liberty_[stone.row()][stone.column()]);
    return filled & (theirs ^ latest_.is_movers) & ~removed;
  }

  [[gnu::noinline]] Match compare_with_past(int lane, const Start& start) const {
    const int player = has(boards_.white_to_move(), lane) ? white : black;
    SingleBoard<G> board(geometry_, boards_, lane);
    SingleBoard<G> result = board;
    Match match = Match::none;
    const auto is_repeated = [&](const Planes& stones, int to_move, bool after_pass) {
      if (!result.is_within(stones)) return false;
      const bool counts = settings_.ko == Ko::positional ||
                          (to_move != player && (settings_.ko == Ko::situational || !after_pass));
      match = counts && result.equals(stones) ? Match::repeats : Match::within;
      return match == Match::repeats;
    };

    int moves_back = 0;
    const bool reached_start = log_.walk_back(lane, [&](LoggedMove move) {
      const int side = (player + moves_back) % 2;
      if (moves_back++ == 0) {
        result.play(side, move);
        return true;
      }
      const bool repeated = is_repeated(board.stones(), 1 - side, move.is_pass());
      const bool is_barrier = move.is(LoggedMove::novel) &&
                              (result.stones().of[side].row[move.row()] >> move.column() & 1) != 0;
      if (repeated || is_barrier) return false;
      board.undo(side, move);
      return true;
    });
    if (!reached_start) return match;

    if (is_repeated(start.stones, start.to_move, start.passes > 0)) return match;
    for (const HistoryEntry* entry = start.history;
         entry != nullptr && entry->previous != nullptr;) {
      const Plane& stones = result.stones().of[entry->to_move ^ 1];
      const Vertex novel = entry->novel;
      if (novel != no_point &&
          (stones.row[novel / vertex_stride] >> novel % vertex_stride & 1) != 0)
        break;
      entry = entry->previous;
      if (is_repeated(entry->stones, entry->to_move, entry->after_pass)) break;
    }
    return match;
  }

  G geometry_;
  const Settings& settings_;
  const Boards<G>& boards_;
  const BitSlicedPlane<G>& no_liberty_;
  const MoveLog<G>& log_;

  /// By colour: the lanes where it has played a novel stone since it last lost any.
  Bits anchored_[2] = {none(), none()};
  /// The lanes whose stones were found in no earlier position all together, and have lost none.
  Bits only_growing_ = none();
  LatestNovelStone latest_;
  /// By colour: where it has ever stood.
  BitSlicedPlane<G> seen_[2] = {BitSlicedPlane<G>(none()), BitSlicedPlane<G>(none())};
  Bits odd_seen_ = none();  // The lanes where both planes together hold an odd number of points.
};

}  // namespace hoshi::kernels::HOSHI_TARGET
