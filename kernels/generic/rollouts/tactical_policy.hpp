// The tactical policy: a softmax, in integers, over the eight points round the last move and three
// classes of points. docs/playouts.md defines it, and lib/reference plays it plainly.
#pragma once

#include <cstdint>

#include "generic/rollouts/turn_to_play.hpp"
#include "generic/rollouts/window.hpp"
#include "hoshi_kernels/tactical_weights.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

template <int words>
class TacticalPolicy {
 public:
  using Points = Bitboard<words>;
  using Trial = typename TurnToPlay<words>::Board::Trial;

  /// What a draw chooses from. The trainer reads the indices.
  struct Choices {
    std::uint32_t totals[choice::count];  ///< Running totals of the weights.
    long context;
    std::uint64_t shapes[8];
    std::uint64_t liberties[8];
  };

  static constexpr bool plays_suicides(const Settings& /*settings*/) { return false; }

  void begin(const Settings& settings, const Grid<words>& grid, std::uint64_t key) {
    weights_ = settings.weights;
    state_ = key;
    for (int i = 0; i < 8; ++i) {
      const int cell = i < 4 ? i : i + 1;
      steps_[choice::class_count + i] =
          static_cast<std::int16_t>((cell / 3 - 1) * grid.stride() + cell % 3 - 1);
    }
  }

  void begin_turn(const Grid<words>& grid, const TurnToPlay<words>& turn) {
    barred_ = grid.only(turn.ko);
  }
  /// Until the turn ends, the point is not drawn again.
  void bar(const Grid<words>& grid, long point) { barred_ |= grid.only(point); }

  /// Makes the draw. Returns false if choose_in_class() must complete it, which takes a while and
  /// is therefore done only for those games. Otherwise `point` is legal.
  bool choose(const Grid<words>& grid, const TurnToPlay<words>& turn, long& point) {
    const std::uint64_t word = word_ = next_word();
    const Choices choices = weigh(grid, turn);
    const auto drawn =
        static_cast<std::uint32_t>((word >> 32) * choices.totals[choice::count - 1] >> 32);
    long chosen = choice::count - 1;
#pragma GCC unroll 16
    for (int i = 0; i + 1 < choice::count; ++i) chosen -= drawn < choices.totals[i] ? 1 : 0;
    chosen_ = chosen;
    point = reply(turn.last_move, chosen);
    return chosen >= choice::class_count;
  }

  /// Returns a legal point, or the number of points for a pass.
  long choose_in_class(const Grid<words>& grid, const TurnToPlay<words>& turn) {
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

  Choices weigh(const Grid<words>& grid, const TurnToPlay<words>& turn) const {
    const TacticalWeights& weights = *weights_;
    const BoardPlanes<words>& board = turn.board.planes();
    const Points& enemy = *opaque(&board.stones[opponent(turn.mover)]);
    const Window<words> window(grid, turn.last_move);
    const std::uint64_t on_board = grid.window_on_board(turn.last_move);
    const std::uint64_t in_atari = window.read(board.in_atari()) & on_board;
    const Patterns patterns(on_board, window.read(enemy), window.read(board.empty), in_atari,
                            window.read(board.at_most[1]), window.read_middle(barred_));
    Choices choices;
    choices.context =
        long{turn.board.attacked().any()} * context::escape +
        long{(turn.board.attacked() & enemy & board.in_atari()).any()} * context::counter_capture +
        static_cast<long>(in_atari >> Patterns::centre & 1) * context::last_in_atari;
    const std::uint32_t* const class_totals = weights.class_totals[choices.context];
    for (int i = 0; i < choice::class_count; ++i) choices.totals[i] = class_totals[i];
    const auto add = [&]<int n>() {
      choices.shapes[n] = patterns.shape<n>();
      choices.liberties[n] = patterns.liberties<n>();
      const std::size_t score = opaque(std::size_t{weights.shape_scores[choices.shapes[n]]}) +
                                weights.liberty_scores[n][choices.liberties[n]];
      choices.totals[choice::class_count + n] =
          choices.totals[choice::class_count + n - 1] + weights.weight_of[score];
    };
    [&]<int... n>() { (add.template operator()<n>(), ...); }
    .template operator()<0, 1, 2, 3, 4, 5, 6, 7>();
    return choices;
  }

  /// The point of one of the eight choices round the last move.
  long reply(long last_move, long chosen) const { return last_move + steps_[chosen]; }

  /// The points that are neither suicides, barred nor eyes. An eye has only the edge and the
  /// mover's stones beside it, none of them in atari.
  Points open_points(const Grid<words>& grid, const TurnToPlay<words>& turn) const {
    const BoardPlanes<words>& board = turn.board.planes();
    const Points not_eyes =
        grid.beside(board.empty | board.stones[opponent(turn.mover)] | board.in_atari());
    return (board.without_suicide(grid, turn.mover) & not_eyes) - barred_;
  }

  /// For `escape` or `capture`: the first open point among these is played.
  static Points wanted_points(long point_class, const Grid<words>& grid,
                              const TurnToPlay<words>& turn) {
    if (point_class == choice::escape) return turn.board.attacked();
    const BoardPlanes<words>& board = turn.board.planes();
    const Side other = opponent(turn.mover);
    const Points targets = (turn.board.attacked() | grid.only(turn.last_move)) &
                           board.stones[other] & board.in_atari();
    return turn.board.dilation(other, targets.first());
  }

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
  long chosen_;
  Points barred_;  // Not first and not last, as Window reads across its ends.
  std::int16_t steps_[choice::count]{};
};

}  // namespace hoshi::kernels::HOSHI_TARGET
