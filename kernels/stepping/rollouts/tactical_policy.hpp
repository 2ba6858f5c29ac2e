// The tactical policy: a softmax, in integers, over the eight points round the last move and three
// classes of points. docs/reference/playouts.md defines it, and lib/reference plays it plainly.
#pragma once

#include <cstdint>

#include "hoshi_kernels/tactical_weights.hpp"
#include "stepping/rollouts/patterns.hpp"
#include "stepping/rollouts/turn_to_play.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int words>
class TacticalPolicy {
 public:
  using Points = Bitboard<words>;
  using Trial = typename TurnToPlay<words>::Board::Trial;

  static constexpr bool plays_suicides(const Settings& /*settings*/) { return false; }

  void begin(const Settings& settings, const BitGrid<words>& grid, std::uint64_t key) {
    weights_ = settings.weights;
    state_ = key;
    for (int i = 0; i < 8; ++i) {
      const int cell = i < 4 ? i : i + 1;
      steps_[choice::class_count + i] =
          static_cast<std::int16_t>((cell / 3 - 1) * grid.stride() + cell % 3 - 1);
    }
  }

  void begin_turn(const BitGrid<words>& grid, const TurnToPlay<words>& turn) {
    barred_ = {};
    barred_replies_ = 0;
    if (turn.ko != grid.points()) [[unlikely]] {
      bar(grid, turn, turn.ko);
    }
  }

  /// Until the turn ends, the point is not drawn again.
  [[gnu::noinline]] void bar(const BitGrid<words>& grid, const TurnToPlay<words>& turn,
                             long point) {
    barred_ |= grid.only(point);
    for (int i = 0; i < 8; ++i) {
      barred_replies_ |= std::uint64_t{reply(turn.last_move, choice::class_count + i) == point}
                         << 8 * i;
    }
  }

  // A draw has four short steps, so that those of several games can overlap in the processor.

  void look(const BitGrid<words>& grid, const TurnToPlay<words>& turn) {
    const BoardPlanes<words>& board = turn.board.planes();
    const Points& enemy = *opaque(&board.stones[opponent(turn.mover)]);
    patterns_.read(grid, turn.last_move, board, enemy, barred_replies_);
    context_ =
        long{turn.board.attacked().any()} * context::escape +
        long{(turn.board.attacked() & enemy & board.in_atari()).any()} * context::counter_capture +
        long{board.in_atari().has(turn.last_move)} * context::last_in_atari;
  }

  void weigh() {
    const TacticalWeights& weights = *weights_;
    __builtin_memcpy(totals_, weights.class_totals[context_], sizeof(weights.class_totals[0]));
    std::uint32_t total = weights.class_totals[context_][choice::class_count - 1];
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      const std::size_t score = opaque(std::size_t{weights.shape_scores[patterns_.shape(i)]}) +
                                weights.liberty_scores[i][patterns_.liberties(i)];
      totals_[choice::class_count + i] = total += weights.weight_of[score];
    }
    word_ = next_word();
    drawn_ = static_cast<std::uint32_t>((word_ >> 32) * total >> 32);
  }

  /// Returns false if choose_in_class() must complete the draw. Otherwise `point` is legal.
  bool choose(const TurnToPlay<words>& turn, long& point) {
    const std::uint32_t drawn = drawn_;
    long chosen = choice::count - 1;
#pragma GCC unroll 16
    for (int i = 0; i + 1 < choice::count; ++i)
      chosen = opaque(chosen - (drawn < totals_[i] ? 1 : 0));
    chosen_ = chosen;
    point = reply(turn.last_move, chosen);
    return chosen >= choice::class_count;
  }

  /// Returns a legal point, or the number of points for a pass.
  long choose_in_class(const BitGrid<words>& grid, const TurnToPlay<words>& turn) {
    const Points open = open_points(grid, turn);
    if (chosen_ != choice::anywhere) [[unlikely]] {
      const Points members = open & wanted_points(chosen_, grid, turn);
      if (members.any()) return members.first();
    }
    if (!open.any()) [[unlikely]] {
      return grid.points();
    }
    return open.select(
        [&](int count) { return static_cast<int>((word_ >> 8 & 0xffffff) * count >> 24); });
  }

  Decision decide(const Trial& trial) const {
    if (opaque(trial.liberties + (long{trial.captures} << 1)) != 1) [[likely]] {
      return Decision::play;
    }
    const int size = trial.stones.count();
    if (size > largest_sacrifice) return Decision::bar;
    return (word_ & 0xff) < weights_->redraw[chosen_][size - 1] ? Decision::redraw : Decision::play;
  }

  /// The point of one of the eight choices round the last move.
  long reply(long last_move, long chosen) const { return last_move + steps_[chosen]; }

  /// The points that are neither suicides, barred nor eyes. An eye has only the edge and the
  /// mover's stones beside it, none of them in atari.
  Points open_points(const BitGrid<words>& grid, const TurnToPlay<words>& turn) const {
    const BoardPlanes<words>& board = turn.board.planes();
    const Points not_eyes =
        grid.beside(board.empty | board.stones[opponent(turn.mover)] | board.in_atari());
    return (board.without_suicide(grid, turn.mover) & not_eyes) - barred_;
  }

  /// For `escape` or `capture`: the first open point among these is played.
  static Points wanted_points(long point_class, const BitGrid<words>& grid,
                              const TurnToPlay<words>& turn) {
    if (point_class == choice::escape) return turn.board.attacked();
    const BoardPlanes<words>& board = turn.board.planes();
    const Side other = opponent(turn.mover);
    const Points targets = (turn.board.attacked() | grid.only(turn.last_move)) &
                           board.stones[other] & board.in_atari();
    return turn.board.dilation(other, targets.first());
  }

  long context() const { return context_; }
  const Patterns& patterns() const { return patterns_; }
  /// The running total of the weights up to a choice.
  std::uint32_t total(int last_choice) const { return totals_[last_choice]; }
  long chosen() const { return chosen_; }

 private:
  /// Wang Yi's wyrand.
  std::uint64_t next_word() {
    __extension__ using Wide = unsigned __int128;
    state_ += 0xa0761d6478bd642f;
    const Wide product = Wide{state_} * (state_ ^ 0xe7037ed1a0b428db);
    return static_cast<std::uint64_t>(product >> 64) ^ static_cast<std::uint64_t>(product);
  }

  const TacticalWeights* weights_;
  std::uint64_t state_;
  std::uint64_t word_;
  long context_;
  long chosen_;
  Patterns patterns_;
  std::uint32_t totals_[choice::count];
  std::uint32_t drawn_;
  Points barred_;
  std::uint64_t barred_replies_;  // A byte for each.
  std::int16_t steps_[choice::count]{};
};

}  // namespace hoshi::kernels::HOSHI_TARGET
