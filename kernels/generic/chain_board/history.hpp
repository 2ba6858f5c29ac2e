// The history of one game, and the moves that would repeat a position of it.
//
// Rather than try every move, this looks for earlier positions that are one move away. After a
// stone that stays, the mover has the same stones and one more; after a suicide, the opponent has
// the same stones. A sum of keys for each colour shows either, and names the stone. The search
// goes back only to a stone that is still there and was novel, the first of its colour on its
// point, since no position before it holds that stone. Every match is confirmed on the stones.
#pragma once

#include <cstddef>
#include <cstdint>

#include "generic/chain_board/board_planes.hpp"
#include "simd/bytes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

/// A position, and the move that led to it.
struct Turn {
  std::uint32_t sum[2];  ///< The keys of the stones that each colour has gained since the start.
  std::uint32_t losses;  ///< How many stones have left the board so far.
  std::uint16_t action;
  bool is_novel;
};

/// The point of a stone that left the board, doubled, plus its side.
using Loss = std::uint16_t;

inline constexpr int point_bits = 10;

/// The low bits of a key are the point, so a difference of one key tells which it is.
inline std::uint32_t key_of(std::uint32_t point) {
  const std::uint32_t spread = (point + 1) * 0x9e3779b1;
  return (spread ^ spread >> 13) << point_bits | point;
}

/// The players alternate from the start on. Before it they need not have.
template <int words>
class History {
 public:
  using Points = Bitboard<words>;

  /// The room that begin() needs. Each stone that leaves was set up or played.
  static constexpr std::size_t turn_count(int max_moves) { return max_moves + 1; }
  static constexpr std::size_t loss_count(int max_moves, int points) { return max_moves + points; }

  void begin(const Grid<words>& grid, const BoardPlanes<words>& board, const Start& start,
             Turn* turns, Loss* losses) {
    first_ = last_ = turns;
    losses_ = losses;
    earlier_ = start.history;
    *first_ = {.action = static_cast<std::uint16_t>(start.passes > 0 ? grid.points() : 0)};
    for (int side = black; side <= white; ++side) {
      seen_[side] =
          earlier_ != nullptr ? grid.pack(start.ever_occupied->of[side]) : board.stones[side];
      has_lost_[side] = earlier_ != nullptr;
    }
  }

  int moves() const { return static_cast<int>(last_ - first_); }
  /// Of move number `index`, from 0.
  int action(int index) const { return first_[index + 1].action; }

  void add_pass(const Grid<words>& grid) { append(grid.points(), false); }

  /// The stones that it removes follow, by add_loss().
  void add_stone(const Grid<words>& grid, long point, Side mover) {
    const bool is_seen = seen_[mover].has(static_cast<int>(point));
    append(point, !is_seen);
    last_->sum[mover] += key_of(static_cast<std::uint32_t>(point));
    seen_[mover] |= grid.only(point);
    has_lost_[mover] &= is_seen;
  }

  void add_loss(Side loser, int point) {
    last_->sum[loser] -= key_of(point);
    losses_[last_->losses++] = static_cast<Loss>(2 * point + loser);
    has_lost_[loser] = true;
  }

  /// The stones that `side` has lost.
  int lost_by(Side side) const {
    int count = 0;
    for (std::uint32_t i = 0; i < last_->losses; ++i) count += (losses_[i] & 1) == side;
    return count;
  }

  /// A quick test that clears most stones, in a game without suicide since the start. To come back
  /// to a position, both players must have lost stones since their last novel ones.
  bool may_repeat(long point, Side mover, bool captures) const {
    return seen_[mover].has(static_cast<int>(point)) & has_lost_[mover] &
           (has_lost_[opponent(mover)] | captures);
  }

  struct Question {
    const Grid<words>& grid;
    const BoardPlanes<words>& board;
    Side mover;
    Ko rule;
  };

  /// Those of some moves, none a suicide, that repeat a position.
  Points among_stones(const Question& question, const Points& moves) const {
    Points repeats{};
    const Side mover = question.mover;
    const Points suspects = moves & seen_[mover];
    if (!suspects.any()) return repeats;
    const bool goes_on = for_each_holding(question, mover, last_ - 1, [&](const Turn* turn) {
      const std::uint32_t extra = turn->sum[mover] - last_->sum[mover];
      const std::uint32_t point = extra & ((1 << point_bits) - 1);
      if (extra != key_of(point) || point >= Points::capacity || !suspects.has(point)) return;
      if (counts(question, turn)) repeats |= stone_leading_to(question, stones_at(question, turn));
    });
    if (goes_on) repeats |= before_start(question, mover, stone_leading_to);
    return repeats & suspects;
  }

  /// The same for suicides.
  Points among_suicides(const Question& question, const Points& moves) const {
    Points repeats{};
    if (!moves.any()) return repeats;
    const Side other = opponent(question.mover);
    const bool goes_on = for_each_holding(question, other, last_, [&](const Turn* turn) {
      if (turn->sum[other] == last_->sum[other] && counts(question, turn)) {
        repeats |= suicides_leading_to(question, stones_at(question, turn));
      }
    });
    if (goes_on) repeats |= before_start(question, other, suicides_leading_to);
    return repeats & moves;
  }

  void prefetch() const { bytes::prefetch(last_ + 1); }

 private:
  struct Stones {
    Points of[2];
  };

  void append(long action, bool is_novel) {
    const Turn& last = *last_;
    *++last_ = {
        {last.sum[0], last.sum[1]}, last.losses, static_cast<std::uint16_t>(action), is_novel};
  }

  /// Visits, from `latest` back, the positions that may hold all the present stones of `side`.
  /// Returns whether those before the start may too.
  template <class Visit>
  bool for_each_holding(const Question& question, Side side, const Turn* latest,
                        Visit visit) const {
    for (const Turn* turn = latest + 1; turn-- != first_;) {
      visit(turn);
      const bool is_by_side = mover_before(question, turn) == side;
      if (is_by_side & turn->is_novel & question.board.stones[side].has(turn->action)) return false;
    }
    return earlier_ != nullptr;
  }

  /// Goes on with that search before the start, and gathers the moves that lead to those positions.
  [[gnu::noinline]] Points before_start(const Question& question, Side side,
                                        Points (*leading_to)(const Question&,
                                                             const Stones&)) const {
    const auto& [grid, board, mover, rule] = question;
    Points repeats{};
    for (const HistoryEntry* entry = earlier_; entry->previous != nullptr;) {
      if (entry->to_move != side && board.stones[side].has(grid.point_of(entry->novel))) break;
      entry = entry->previous;
      if (!counts(question, entry->to_move, entry->after_pass)) continue;
      repeats |= leading_to(
          question, {{grid.pack(entry->stones.of[black]), grid.pack(entry->stones.of[white])}});
    }
    return repeats;
  }

  Side mover_before(const Question& question, const Turn* turn) const {
    return static_cast<Side>(question.mover ^ (~(last_ - turn) & 1));
  }

  /// Whether the rule bars the mover from making the stones of a position.
  static bool counts(const Question& question, Side to_move, bool after_pass) {
    return question.rule == Ko::positional ||
           (to_move != question.mover && !(question.rule == Ko::natural_situational && after_pass));
  }
  bool counts(const Question& question, const Turn* turn) const {
    return counts(question, opponent(mover_before(question, turn)),
                  turn->action == question.grid.points());
  }

  /// Takes moves back, on a copy.
  [[gnu::noinline]] Stones stones_at(const Question& question, const Turn* turn) const {
    const Grid<words>& grid = question.grid;
    Stones stones{{question.board.stones[black], question.board.stones[white]}};
    for (const Turn* undone = last_; undone != turn; --undone) {
      for (std::uint32_t i = undone[-1].losses; i < undone->losses; ++i) {
        stones.of[losses_[i] & 1] |= grid.only(losses_[i] >> 1);
      }
      stones.of[mover_before(question, undone)] -= grid.only(undone->action);
    }
    return stones;
  }

  /// The point, if any, where a stone that stays would make the stones of that time.
  [[gnu::noinline]] static Points stone_leading_to(const Question& question, const Stones& then) {
    const auto& [grid, board, mover, rule] = question;
    const Side other = opponent(mover);
    const Points added = then.of[mover] ^ board.stones[mover];
    if (added.count() != 1 || !(added & board.empty).any()) return {};
    const Points left = board.stones[other] - board.hanging_on(grid, added.first(), other);
    return added.only_if(left == then.of[other]);
  }

  /// Some points, among which a suicide would make the stones of that time.
  [[gnu::noinline]] static Points suicides_leading_to(const Question& question,
                                                      const Stones& then) {
    const auto& [grid, board, mover, rule] = question;
    if (then.of[opponent(mover)] != board.stones[opponent(mover)]) return {};
    if (then.of[mover] == board.stones[mover])
      return board.empty - grid.beside(board.stones[mover]);
    const Points liberties = grid.beside(board.stones[mover] - then.of[mover]) & board.empty;
    if (!liberties.any()) return {};
    const int point = liberties.first();
    const Points left = board.stones[mover] - board.hanging_on(grid, point, mover);
    return grid.only(point).only_if(left == then.of[mover]);
  }

  Points seen_[2];  // Where each colour has stood.
  Turn* first_;
  Turn* last_;
  Loss* losses_;
  const HistoryEntry* earlier_;  // The start, if positions came before it.
  bool has_lost_[2];             // Since that colour's last novel stone.
};

}  // namespace hoshi::kernels::HOSHI_TARGET
