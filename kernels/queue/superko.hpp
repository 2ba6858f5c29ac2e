// Exact superko without hashes, checked before the move.
//
// A stone is *novel* if its colour has never stood on that point. While it is on the board, no
// position from before it can recur. So a repetition needs the mover to have lost stones since its
// last novel one, and the opponent too, unless it only passes. That test, in all lanes at once,
// leaves a few suspects in a game. For those, moves are taken back on a map of differences, as far
// as a novel stone that survives.
#pragma once

#include "queue/captures.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue {

/// What a stone on each lane's drawn point would do. All but `cell` are masks.
struct Attempt {
  Bytes is_white;
  Bytes cell;  ///< The point's, before the move.
  Bytes captures;
  Bytes is_suicide;
};

enum class Repetition : std::uint8_t {
  no,
  yes,
  unknown,  ///< The log no longer holds the moves that would decide it, so the job is declined.
};

template <class L>
class Superko {
 public:
  Superko(const Settings& settings, const Captures<L>& captures)
      : settings_(settings), captures_(captures) {}

  bool applies() const { return settings_.ko != Ko::simple; }

  /// Starts a game, whose first move is in the next round to be noted. If the kernel has already
  /// added novel stones to a start without history, `last_added` is the point of the last.
  void start(unsigned lane, const Start& start, int last_added = 0) {
    beginnings_[lane] = {&start, round_, last_added};
    since_newest_[lane] = both_colours;
    lost_[lane] = start.history != nullptr ? both_colours : 0;
  }

  /// The lanes where the attempt, if it is otherwise legal, needs check(). `after_pass` is a mask.
  Bytes suspects(const Attempt& attempt, Bytes after_pass) const {
    Bytes lost = lost_after(attempt);
    if (settings_.multi_stone_suicide) lost |= after_pass & (mover_bit(attempt) ^ both_colours);
    return lost == both_colours;
  }

  /// Whether a stone of `side` repeats a position. `removed` has the labels of the chains that it
  /// takes off the board, perhaps more than once, and otherwise `wall`.
  Repetition check(unsigned lane, const LabelBoard<L>& board, int side, int point,
                   const Cell (&removed)[4]) const {
    if (is_cleared_by_newest(lane, board, side, removed)) return Repetition::no;
    return look_back(lane, side, difference_made(board, side, point, removed));
  }

  /// Logs a round, before its captures are removed. `placed` and `passed` are masks.
  [[gnu::always_inline]] void note(const LaneWords& points, const Attempt& attempt, Bytes placed,
                                   Bytes passed) {
    lost_.all = select(placed, lost_after(attempt), lost_.all);
    const Bytes is_newest = placed & is_novel(attempt);
    since_newest_.all = select(is_newest, attempt.is_white & newest_is_white,
                               since_newest_.all | (placed & losers(attempt)));
    unrolled<2>([&](int half) {
      newest_.half[half] =
          select(widen_mask(is_newest, half), points.half[half], newest_.half[half]);
    });
    const Bytes details =
        (is_novel(attempt) & novel) | ((attempt.captures | attempt.is_suicide) & removes);
    Round& logged = log_[round_++ % remembered_rounds];
    logged.points = points;
    logged.flags.all = (placed & (details | moved | has_stone)) | (passed & moved);
    logged.captures = captures_.mark();
  }

 private:
  static constexpr Cell both_colours = 3;
  static constexpr Cell newest_is_white = -128;
  static constexpr unsigned remembered_rounds = 256;

  // The flags of a lane in a round.
  static constexpr std::int8_t moved = 1;
  static constexpr std::int8_t has_stone = 2;
  static constexpr std::int8_t novel = 4;
  static constexpr std::int8_t removes = 8;

  struct Round {
    LaneWords points;
    LaneBytes flags;
    typename Captures<L>::Mark captures;
  };

  struct Beginning {
    const Start* start;
    std::uint64_t round;
    int last_added;
  };

  /// The stones that are in one of two positions and not in the other.
  class Difference {
   public:
    Difference() {
      L::along_board([&](int first) { store(colours_ + first, in_register(Bytes{})); });
    }

    void toggle(std::size_t point, int colour_bit) {
      const int before = index_of(colours_[point]);
      colours_[point] = static_cast<Cell>(before ^ colour_bit);
      count_ += int{before == 0} - int{before == colour_bit};
    }

    bool is_none() const { return count_ == 0; }
    bool is_at(int point) const { return colours_[point] != 0; }

    /// The other position, given one.
    Planes applied_to(Planes stones) const {
      for (int row = 0; row < L::limit; ++row) {
        for (int column = 0; column < L::limit; ++column) {
          const std::uint32_t colours = index_of(colours_[L::point_at(row, column)]);
          stones.of[black].row[row] ^= (colours & 1) << column;
          stones.of[white].row[row] ^= (colours >> 1) << column;
        }
      }
      return stones;
    }

   private:
    alignas(64) Cell colours_[L::origin + L::span];
    int count_ = 0;
  };

  static Bytes mover_bit(const Attempt& attempt) { return 1 - attempt.is_white; }

  static Bytes is_novel(const Attempt& attempt) {
    return ((attempt.cell & (mover_bit(attempt) | marked)) == 0) & ~attempt.is_suicide;
  }

  static Bytes losers(const Attempt& attempt) {
    const Bytes mover = mover_bit(attempt);
    return (mover & attempt.is_suicide) | ((mover ^ both_colours) & attempt.captures);
  }

  Bytes lost_after(const Attempt& attempt) const {
    return (lost_.all & ~(mover_bit(attempt) & is_novel(attempt))) | losers(attempt);
  }

  /// Whether the newest novel stone survives the move, and no cycle can have begun after it. That
  /// clears most suspects.
  bool is_cleared_by_newest(unsigned lane, const LabelBoard<L>& board, int side,
                            const Cell (&removed)[4]) const {
    const Cell label = board.cell[newest_[lane]];
    bool survives = (label ^ (since_newest_[lane] >> 7)) > wall;
    int lost = since_newest_[lane] & both_colours;
    if (settings_.multi_stone_suicide) lost |= colour_bit(side ^ 1);
    for (const Cell gone : removed) {
      survives &= gone != label;
      lost |= int{gone > wall} | 2 * int{gone < 0};
    }
    return survives & (lost != both_colours);
  }

  static Difference difference_made(const LabelBoard<L>& board, int side, int point,
                                    const Cell (&removed)[4]) {
    Difference difference;
    bool is_suicide = false;
    for (int i = 0; i < 4; ++i) {
      bool is_new = removed[i] != wall;
      for (int j = 0; j < i; ++j) is_new = is_new && removed[j] != removed[i];
      if (!is_new) continue;
      is_suicide = colour_bit_of(removed[i]) == colour_bit(side);
      Patch patches[L::span / 64 + 1];
      for_each_stone(patches, append_chains(patches, 0, board, removed[i], removed[i]),
                     [&](const Patch& patch, std::size_t stone) {
                       difference.toggle(stone, patch.colour_bit);
                     });
    }
    if (!is_suicide) difference.toggle(point, colour_bit(side));
    return difference;
  }

  /// Takes moves back until the difference from the new position is none, or cannot become none.
  [[gnu::noinline]] Repetition look_back(unsigned lane, int side, Difference&& difference) const {
    const auto counts = [&](int to_move, bool after_pass) {
      return settings_.ko == Ko::positional ||
             (to_move != side && (settings_.ko == Ko::situational || !after_pass));
    };

    const Beginning& beginning = beginnings_[lane];
    int to_move = side;
    typename Captures<L>::Mark end = captures_.mark();
    for (std::uint64_t round = round_; round-- > beginning.round;) {
      const Round& logged = log_[round % remembered_rounds];
      if (round_ - round > remembered_rounds || !captures_.remembers(logged.captures))
        return Repetition::unknown;
      if (const int flags = index_of(logged.flags[lane]); flags != 0) {
        if (difference.is_none() && counts(to_move, flags == moved)) return Repetition::yes;
        const int stone = logged.points[lane];
        if ((flags & novel) != 0 && !difference.is_at(stone)) return Repetition::no;
        to_move ^= 1;
        if (flags != moved) difference.toggle(stone, colour_bit(to_move));
        if ((flags & removes) != 0) {
          captures_.for_each_lost(lane, logged.captures, end,
                                  [&](int lost, int colour) { difference.toggle(lost, colour); });
        }
      }
      end = logged.captures;
    }

    const Start& start = *beginning.start;
    const bool after_pass = start.history != nullptr && start.history->after_pass;
    if (difference.is_none() && counts(to_move, after_pass)) return Repetition::yes;
    if (beginning.last_added != 0)
      return difference.is_at(beginning.last_added) ? Repetition::unknown : Repetition::no;
    return is_in_history(start, difference, counts) ? Repetition::yes : Repetition::no;
  }

  /// Whether the position that differs so from the start is one of those before it.
  template <class Counts>
  static bool is_in_history(const Start& start, const Difference& difference, Counts counts) {
    if (start.history == nullptr) return false;
    const Planes stones = difference.applied_to(start.stones);
    for (const HistoryEntry* entry = start.history; entry->previous != nullptr;) {
      const Vertex novel_stone = entry->novel;
      const Plane& of_its_colour = stones.of[entry->to_move ^ 1];
      if (novel_stone != no_point &&
          (of_its_colour.row[novel_stone / vertex_stride] >> novel_stone % vertex_stride & 1) != 0)
        return false;
      entry = entry->previous;
      if (counts(entry->to_move, entry->after_pass) &&
          __builtin_memcmp(&entry->stones, &stones, sizeof stones) == 0)
        return true;
    }
    return false;
  }

  const Settings& settings_;
  const Captures<L>& captures_;
  std::uint64_t round_ = 0;
  LaneBytes lost_ = {};    // The colours that have lost stones since their last novel one.
  LaneWords newest_ = {};  // The point of the newest novel stone.
  LaneBytes since_newest_ =
      {};  // The colours that have lost stones since then, and its own colour.
  Beginning beginnings_[lane_count];
  Round log_[remembered_rounds];
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue
