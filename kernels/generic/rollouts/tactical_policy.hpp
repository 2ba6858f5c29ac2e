// The tactical policy: a softmax, in integers, over the eight points round the last move and five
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
    std::uint64_t shapes[8];
    std::uint64_t liberties[8];
  };

  static constexpr bool plays_suicides(const Settings& /*settings*/) { return false; }

  void seed(std::uint64_t key) { state_ = key; }

  /// The part of a draw that works on whole planes.
  void prepare(const Settings& /*settings*/, const Grid<words>& grid,
               const TurnToPlay<words>& turn) {
    const auto& board = turn.board;
    const BoardPlanes<words>& planes = board.planes();
    const Side other = opponent(turn.mover);
    const Points own = planes.stones[turn.mover];
    const Points enemy = planes.stones[other];
    const Points in_atari = planes.in_atari();

    const Points captures = grid.beside(enemy & in_atari);
    const Points legal = captures | grid.beside(planes.empty | (own - in_atari));
    const Points not_eyes = grid.beside(planes.empty | enemy | in_atari);
    const Points open = (planes.empty - turn.barred - grid.only(turn.ko)) & legal & not_eyes;

    planes_[choice::escape] = open & board.attacked(1);
    planes_[choice::extend] = open & board.attacked(2);
    planes_[choice::attack] = open & board.dilation(other, turn.last_move);
    planes_[choice::capture] = open & captures;
    planes_[choice::anywhere] = open;
    planes_[enemy_plane] = enemy;
    planes_[not_two_plane] = (own | enemy) - (planes.at_most[1] - in_atari);
    planes_[short_plane] = planes.at_most[1];

    const int liberties = board.liberties(other, turn.last_move);
    const auto bit_if_any = [](const Points& points, int bit) { return int{points.any()} * bit; };
    context_ =
        bit_if_any(planes_[choice::escape], context::escape) +
        bit_if_any(planes_[choice::extend], context::extend) +
        bit_if_any(planes_[choice::capture], context::capture) +
        bit_if_any(board.attacked(1) & enemy & in_atari, context::counter_capture) +
        bit_if_any(planes_[choice::attack], context::attack) * (liberties & -int{liberties <= 2});
    has_open_point_ = open.any();
  }

  /// Returns a legal point, or the number of points for a pass.
  long choose(const Settings& settings, const Grid<words>& grid, const TurnToPlay<words>& turn) {
    if (!has_open_point_) [[unlikely]] {
      return grid.points();
    }
    const Choices choices = weigh(*settings.weights, grid, turn.last_move);
    word_ = next_word();
    const auto drawn =
        static_cast<std::uint32_t>((word_ >> 32) * choices.totals[choice::count - 1] >> 32);
    int chosen = 0;
    for (int i = 0; i + 1 < choice::count; ++i) chosen += choices.totals[i] <= drawn ? 1 : 0;
    chosen_ = chosen;

    // Both kinds of choice are worked out, since a branch between them could not be predicted.
    const long in_class = planes_[chosen < choice::anywhere ? chosen : choice::anywhere].select(
        [&](int count) { return static_cast<int>((word_ >> 8 & 0xffffff) * count >> 24); });
    const long near = turn.last_move + row_steps[chosen] * grid.columns() + column_steps[chosen];
    return in_class ^ ((in_class ^ near) & -long{chosen >= choice::class_count});
  }

  Decision decide(const Settings& settings, const TurnToPlay<words>& turn,
                  const Trial& trial) const {
    if ((trial.liberties == 1) & trial.joins & !trial.captures) [[unlikely]] {
      if (turn.board.size_of(trial, turn.mover) > largest_sacrifice) return Decision::bar;
    }
    const int column = trial.captures ? 0 : trial.liberties < 3 ? trial.liberties - 1 : 2;
    const unsigned threshold = settings.weights->redraw[chosen_][column][trial.joins];
    return ((word_ & 0xff) < threshold) & !trial.captures ? Decision::redraw : Decision::play;
  }

  Choices weigh(const TacticalWeights& weights, const Grid<words>& grid, long last_move) const {
    const WindowReader reader(grid.columns());
    const std::uint32_t on_board = grid.window_on_board(last_move);
    const long corner = last_move - 2 * grid.columns() - 2;
    const auto window = [&](int plane) {
      return reader.read<5>(bits_of(plane), corner) & on_board;
    };
    const Patterns patterns(window(enemy_plane) | (on_board ^ 0x1ffffff), window(not_two_plane),
                            window(short_plane));
    const std::uint32_t open =
        reader.read<3>(bits_of(choice::anywhere), corner + grid.columns()) << 5 & on_board;

    Choices choices;
    for (int i = 0; i < choice::class_count; ++i)
      choices.totals[i] = weights.class_totals[context_][i];
    const auto add = [&]<int n>() {
      choices.shapes[n] = patterns.shape<n>();
      choices.liberties[n] = patterns.liberties<n>();
      const unsigned score =
          weights.shape_scores[choices.shapes[n]] + weights.liberty_scores[n][choices.liberties[n]];
      choices.totals[choice::class_count + n] =
          choices.totals[choice::class_count + n - 1] +
          (weights.weight_of[score] & -(open >> Patterns::place_of(n) & 1));
    };
    [&]<int... n>() { (add.template operator()<n>(), ...); }
    .template operator()<0, 1, 2, 3, 4, 5, 6, 7>();
    return choices;
  }

  int context() const { return context_; }
  int chosen() const { return chosen_; }
  const Points& points_of(int point_class) const { return planes_[point_class]; }

 private:
  // After the classes come the planes that describe a side, and one that is only read across.
  enum : int {
    enemy_plane = choice::class_count,
    not_two_plane,
    short_plane,
    plane_count = short_plane + 2
  };
  static constexpr std::int8_t row_steps[choice::count] = {0,  0, 0, 0, 0, -1, -1,
                                                           -1, 0, 0, 1, 1, 1};
  static constexpr std::int8_t column_steps[choice::count] = {0, 0,  0, 0,  0, -1, 0,
                                                              1, -1, 1, -1, 0, 1};

  const std::uint8_t* bits_of(int plane) const {
    return reinterpret_cast<const std::uint8_t*>(planes_) + plane * sizeof(Points);
  }

  /// SplitMix64.
  std::uint64_t next_word() {
    std::uint64_t word = state_ += 0x9e3779b97f4a7c15;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
  }

  Points planes_[plane_count]{};
  std::uint64_t state_;
  std::uint64_t word_;
  int context_;
  int chosen_;
  bool has_open_point_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET
