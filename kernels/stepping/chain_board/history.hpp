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

#include "simd/bytes.hpp"
#include "stepping/chain_board/board_planes.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

inline constexpr int point_bits = 10;

/// A stone or a pass, or the loss of a stone to the move before it in the log.
class Event {
 public:
  enum Type { stone, novel_stone, loss, pass };

  /// A number below `kinds` for each type and side.
  static constexpr long kind_of(Type type, Side side) { return 2L * type + side; }
  static constexpr int kinds = 8;

  Event() = default;
  /// The point of a pass is the number of points.
  Event(Type type, Side side, long point)
      : bits_(static_cast<std::uint16_t>(point | kind_of(type, side) << point_bits)) {}

  int point() const { return bits_ & ((1 << point_bits) - 1); }
  long kind() const { return bits_ >> point_bits; }
  Type type() const { return static_cast<Type>(kind() / 2); }
  Side side() const { return static_cast<Side>(kind() % 2); }

 private:
  std::uint16_t bits_;
};

/// The low bits of a key are the point, so a difference of one key tells which it is.
struct PointKeys {
  consteval PointKeys() {
    for (std::uint32_t point = 0; point < (1 << point_bits); ++point) {
      const std::uint32_t spread = (point + 1) * 0x9e3779b1;
      of[point] = (spread ^ spread >> 13) << point_bits | point;
    }
  }

  std::uint32_t of[1 << point_bits]{};
};

inline constexpr PointKeys point_keys;

/// The events of one game. The players alternate from the start on, but need not have before it.
template <int words>
class EventLog {
 public:
  using Points = Bitboard<words>;

  /// Returns the number of events that the log must have room for. Each stone that leaves was set
  /// up or played.
  static constexpr std::size_t log_length(int max_moves, int points) {
    return 1 + 2 * max_moves + points;
  }

  void begin(const BitGrid<words>& grid, const BoardPlanes<words>& board, const Start& start,
             Event* log) {
    first_ = end_ = log;
    earlier_ = start.history;
    *end_++ = Event(start.passes > 0 ? Event::pass : Event::stone, black, 0);
    for (const Side side : sides) {
      seen_[side] =
          earlier_ != nullptr ? grid.pack(start.ever_occupied->of[side]) : board.stones[side];
      lost_[side] = 0;
    }
  }

  /// The stones that `side` has lost.
  int lost_by(Side side) const { return lost_[side]; }

  void add_pass(const BitGrid<words>& grid, Side mover) {
    *end_++ = Event(Event::pass, mover, grid.points());
  }

  bool is_novel(const Points& stone, Side mover) const { return !(seen_[mover] & stone).any(); }

  /// Logs a stone. The caller then logs the stones that it removes, with add_loss().
  void add_stone(long point, const Points& stone, Side mover, bool is_novel) {
    seen_[mover] |= stone;
    *end_++ = Event(is_novel ? Event::novel_stone : Event::stone, mover, point);
  }

  void add_loss(Side loser, int point) {
    *end_++ = Event(Event::loss, loser, point);
    ++lost_[loser];
  }

  struct KoContext {
    const BitGrid<words>& grid;
    const BoardPlanes<words>& board;
    Side mover;
    Ko rule;
  };

  /// Returns the moves in `moves` that repeat an earlier position. None may be a suicide.
  Points among_stones(const KoContext& context, const Points& moves) const {
    const Points suspects = moves & seen_[context.mover];
    if (!suspects.any()) return {};
    const auto has_one_more = [&](std::uint32_t extra) {
      const std::uint32_t point = extra & ((1 << point_bits) - 1);
      return extra == point_keys.of[point] && point < Points::capacity && suspects.has(point);
    };
    return suspects & search(context, context.mover, has_one_more, stone_leading_to);
  }

  /// Returns the suicides in `moves` that repeat an earlier position.
  Points among_suicides(const KoContext& context, const Points& moves) const {
    if (!moves.any()) return {};
    const auto has_the_same = [](std::uint32_t extra) { return extra == 0; };
    return moves & search(context, opponent(context.mover), has_the_same, suicides_leading_to);
  }

  void prefetch() const { bytes::prefetch(end_); }

 private:
  using Stones = typename BoardPlanes<words>::BySide;
  using LeadingTo = Points (*)(const KoContext&, const Stones&);

  /// Goes back through the positions that may hold all the present stones of `side`, and gathers
  /// the moves that lead to them. `is_near` sees the keys of the stones that `side` had more then.
  template <class IsNear>
  Points search(const KoContext& context, Side side, IsNear is_near, LeadingTo leading_to) const {
    // What taking an event back does to the number of stones of `side`. A branch on the kind would
    // often be mispredicted.
    std::uint32_t change[Event::kinds]{};
    const long novel = Event::kind_of(Event::novel_stone, side);
    change[Event::kind_of(Event::stone, side)] = change[novel] = ~0U;
    change[Event::kind_of(Event::loss, side)] = 1;

    Points repeats{};
    std::uint32_t extra = 0;
    for (const Event* end = end_;;) {
      if (is_near(extra) && counts_before(context, end)) [[unlikely]] {
        repeats |= leading_to(context, stones_at(context, end));
      }
      if (--end == first_) break;
      if (end->kind() == novel && context.board.stones[side].has(end->point())) return repeats;
      extra += change[end->kind()] * point_keys.of[end->point()];
    }
    return earlier_ != nullptr ? repeats | before_start(context, side, leading_to) : repeats;
  }

  /// Continues search() through the positions before the start.
  [[gnu::noinline]] Points before_start(const KoContext& context, Side side,
                                        LeadingTo leading_to) const {
    const auto& [grid, board, mover, rule] = context;
    Points repeats{};
    for (const HistoryEntry* entry = earlier_; entry->previous != nullptr;) {
      if (entry->to_move != side && board.stones[side].has(grid.point_of(entry->novel))) break;
      entry = entry->previous;
      if (!counts(context, entry->to_move, entry->after_pass)) continue;
      repeats |= leading_to(
          context, {{grid.pack(entry->stones.of[black]), grid.pack(entry->stones.of[white])}});
    }
    return repeats;
  }

  /// Whether the rule bars the mover from making the stones of a position.
  static bool counts(const KoContext& context, Side to_move, bool after_pass) {
    return context.rule == Ko::positional ||
           (to_move != context.mover && !(context.rule == Ko::natural_situational && after_pass));
  }

  /// Applies counts() to the position before an event. There is none between a move and its losses.
  bool counts_before(const KoContext& context, const Event* event) const {
    const bool after_pass = event[-1].type() == Event::pass;
    if (event == end_) return counts(context, context.mover, after_pass);
    return event->type() != Event::loss && counts(context, event->side(), after_pass);
  }

  /// Takes back, on a copy, the events from `end` on.
  [[gnu::noinline]] Stones stones_at(const KoContext& context, const Event* end) const {
    Stones stones{{context.board.stones[black], context.board.stones[white]}};
    for (const Event* event = end_; event-- != end;) {
      const Points point = context.grid.only(event->point());
      if (event->type() == Event::loss) {
        stones.of[event->side()] |= point;
      } else {
        for (Points& plane : stones.of) plane -= point;
      }
    }
    return stones;
  }

  /// Returns the point, if any, where a stone that stays would turn the board into `then`.
  [[gnu::noinline]] static Points stone_leading_to(const KoContext& context, const Stones& then) {
    const auto& [grid, board, mover, rule] = context;
    const Side other = opponent(mover);
    const Points added = then.of[mover] ^ board.stones[mover];
    if (added.count() != 1 || !(added & board.empty).any()) return {};
    const Points left = board.stones[other] - board.in_atari_at(grid, added.first(), other);
    return added.only_if(left == then.of[other]);
  }

  /// Returns the points where a stone, if it is a suicide, would turn the board into `then`.
  [[gnu::noinline]] static Points suicides_leading_to(const KoContext& context,
                                                      const Stones& then) {
    const auto& [grid, board, mover, rule] = context;
    if (then.of[opponent(mover)] != board.stones[opponent(mover)]) return {};
    if (then.of[mover] == board.stones[mover])
      return board.empty - grid.beside(board.stones[mover]);
    const Points liberties = grid.beside(board.stones[mover] - then.of[mover]) & board.empty;
    if (!liberties.any()) return {};
    const int point = liberties.first();
    const Points left = board.stones[mover] - board.in_atari_at(grid, point, mover);
    return grid.only(point).only_if(left == then.of[mover]);
  }

  Points seen_[2];  // Where each colour has stood.
  Event* first_;    // Only its type counts: whether a pass led to the start.
  Event* end_;
  const HistoryEntry* earlier_;  // The start, if positions came before it.
  int lost_[2];
};

}  // namespace hoshi::kernels::HOSHI_TARGET
