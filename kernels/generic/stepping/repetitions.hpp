// The history of one game, and the moves that would repeat a position of it.
//
// Rather than try every move, this looks for earlier positions that are one move away. After a
// stone that stays, the mover has the same stones and one more; after a suicide, the opponent has
// the same stones. A sum of keys for each colour shows either, and names the stone. The search
// goes back only to a stone that is still there and was *novel*, the first of its colour on its
// point, since no position before it holds that stone. Every match is confirmed on the stones.
#pragma once

#include <cstddef>
#include <cstdint>

#include "generic/stepping/chains.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

/// A position, and the move that led to it.
struct Turn {
  std::uint32_t sum[2];  ///< Of the keys of each colour's stones.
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

template <int words>
class Repetitions {
 public:
  using Points = Bitboard<words>;

  /// The room that begin() needs. Each stone that leaves was set up or played.
  static std::size_t turn_count(const StepSettings& settings) { return settings.max_moves + 1; }
  static std::size_t loss_count(const StepSettings& settings) {
    return settings.max_moves + settings.shape.columns * settings.shape.rows;
  }

  void begin(const Chains<words>& chains, Turn* turns, Loss* losses) {
    turns_ = turns;
    losses_ = losses;
    moves_ = 0;
    turns_[0] = {};
    for (int index = black; index <= white; ++index) {
      seen_[index] = chains.stones(static_cast<Side>(index));
      seen_[index].for_each([&](int point) { turns_[0].sum[index] += key_of(point); });
    }
  }

  void add_pass(const Grid<words>& grid) { append(grid.points, false); }

  void add_stone(int point, Side mover, const Points& removed) {
    Turn& turn = append(point, !seen_[mover].has(point));
    seen_[mover] |= Points::of(point);
    turn.sum[mover] += key_of(point);
    removed.for_each([&](int lost) {
      const Side loser = removed.has(point) ? mover : opponent(mover);
      turn.sum[loser] -= key_of(lost);
      losses_[turn.losses++] = static_cast<Loss>(2 * lost + loser);
    });
  }

  /// The stones that `side` has lost.
  int lost_by(Side side) const {
    int count = 0;
    for (std::uint32_t i = 0; i < turns_[moves_].losses; ++i) count += (losses_[i] & 1) == side;
    return count;
  }

  struct Question {
    const Grid<words>& grid;
    const Chains<words>& chains;
    Side mover;
    Ko rule;
  };

  /// Those of some moves, none a suicide, that repeat a position.
  Points among_stones(const Question& question, const Points& moves) const {
    Points repeats{};
    const Points suspects = moves & seen_[question.mover];
    if (!suspects.any()) return repeats;
    const std::uint32_t now = turns_[moves_].sum[question.mover];
    for_each_holding(question, question.mover, moves_ - 1, [&](int when) {
      const std::uint32_t extra = turns_[when].sum[question.mover] - now;
      const std::uint32_t point = extra & ((1 << point_bits) - 1);
      if (extra != key_of(point) || point >= Points::capacity || !suspects.has(point)) return;
      if (counts(question, when) && stone_repeats(question, point, when)) {
        repeats |= Points::of(point);
      }
    });
    return repeats;
  }

  /// The same for suicides, of which `lone` lose only the stone that is played.
  Points among_suicides(const Question& question, const Points& moves, const Points& lone) const {
    Points repeats{};
    if (!moves.any()) return repeats;
    const Side other = opponent(question.mover);
    for_each_holding(question, other, moves_, [&](int when) {
      if (turns_[when].sum[other] == turns_[moves_].sum[other] && counts(question, when)) {
        repeats |= moves & suicides_leading_to(question, lone, when);
      }
    });
    return repeats;
  }

  void prefetch() const { bytes::prefetch(&turns_[moves_ + 1]); }

 private:
  struct Stones {
    Points of[2];
  };

  Turn& append(int action, bool is_novel) {
    const Turn& last = turns_[moves_];
    return turns_[++moves_] = {{last.sum[0], last.sum[1]},
                               last.losses,
                               static_cast<std::uint16_t>(action),
                               is_novel};
  }

  /// Visits, from `latest` back, the positions that may hold all the present stones of `side`.
  template <class Visit>
  void for_each_holding(const Question& question, Side side, int latest, Visit visit) const {
    for (int when = latest; when >= 0; --when) {
      visit(when);
      const Turn& turn = turns_[when];
      const bool is_by_side = mover_before(question, when) == side;
      if (is_by_side & turn.is_novel & question.chains.stones(side).has(turn.action)) return;
    }
  }

  Side mover_before(const Question& question, int when) const {
    return static_cast<Side>(question.mover ^ (~(moves_ - when) & 1));
  }

  /// Whether the rule bars the mover from making the stones of that time.
  bool counts(const Question& question, int when) const {
    if (question.rule == Ko::positional) return true;
    const bool after_pass = when > 0 && turns_[when].action == question.grid.points;
    return mover_before(question, when) == question.mover &&
           !(question.rule == Ko::natural_situational && after_pass);
  }

  /// Takes moves back, on a copy.
  Stones stones_at(const Question& question, int when) const {
    Stones stones{{question.chains.stones(black), question.chains.stones(white)}};
    for (int undone = moves_; undone > when; --undone) {
      for (std::uint32_t i = turns_[undone - 1].losses; i < turns_[undone].losses; ++i) {
        stones.of[losses_[i] & 1] |= Points::of(losses_[i] >> 1);
      }
      stones.of[mover_before(question, undone)] -= Points::of(turns_[undone].action);
    }
    return stones;
  }

  [[gnu::noinline]] bool stone_repeats(const Question& question, int point, int when) const {
    const auto& [grid, chains, mover, rule] = question;
    const Side other = opponent(mover);
    const Stones then = stones_at(question, when);
    return then.of[mover] == (chains.stones(mover) | Points::of(point)) &&
           then.of[other] == chains.stones(other) - chains.hanging_on(grid, point, other);
  }

  /// The points where a suicide would make the stones of that time.
  [[gnu::noinline]] Points suicides_leading_to(const Question& question, const Points& lone,
                                               int when) const {
    const auto& [grid, chains, mover, rule] = question;
    const Stones then = stones_at(question, when);
    if (then.of[opponent(mover)] != chains.stones(opponent(mover))) return {};
    if (then.of[mover] == chains.stones(mover)) return lone;
    const Points lost = chains.stones(mover) - then.of[mover];
    if (!lost.any()) return {};
    const int point = chains.liberties(lost.first()).first();
    const Points left = chains.stones(mover) - chains.hanging_on(grid, point, mover);
    return Points::of(point).only_if(left == then.of[mover]);
  }

  Points seen_[2];  // Where each colour has stood.
  Turn* turns_;
  Loss* losses_;
  int moves_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
