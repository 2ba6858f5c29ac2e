// One game of a batch: its moves and its legal points.
#pragma once

#include <cstddef>
#include <cstdint>

#include "generic/stepping/chains.hpp"
#include "generic/stepping/repetitions.hpp"
#include "simd/bytes.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

template <int words>
class alignas(games_alignment) Game {
 public:
  using Points = Bitboard<words>;

  /// The room for a game and, after it, its arrays.
  static std::size_t size(const StepSettings& settings) {
    return sizeof(Game) + sizeof(Points) * (settings.shape.columns * settings.shape.rows + 1) +
           sizeof(Turn) * Repetitions<words>::turn_count(settings) +
           sizeof(Loss) * Repetitions<words>::loss_count(settings);
  }

  /// Returns the legal actions.
  Points start(const StepSettings& settings, const Grid<words>& grid, const Planes& stones,
               Side to_move) {
    auto* const reaches = reinterpret_cast<Points*>(this + 1);
    auto* const turns = reinterpret_cast<Turn*>(reaches + grid.points + 1);
    auto* const losses = reinterpret_cast<Loss*>(turns + Repetitions<words>::turn_count(settings));
    chains_.clear(grid, reaches, settings.keeps_liberties);
    for (int side = black; side <= white; ++side) {
      for (int row = 0; row < settings.shape.rows; ++row) {
        for (auto rest = stones.of[side].row[turned(settings, row)]; rest != 0; rest &= rest - 1) {
          set_up(grid, row * grid.columns + __builtin_ctz(rest), static_cast<Side>(side));
        }
      }
    }
    repetitions_.begin(chains_, turns, losses);
    if (settings.keeps_past) __builtin_memset(past_, 0, sizeof(past_));
    to_move_ = to_move;
    after_pass_ = false;
    return settle(settings, grid, Points{});
  }

  /// Plays a legal action, and returns the legal replies.
  Points play(const StepSettings& settings, const Grid<words>& grid, int action) {
    Points ko{};
    after_pass_ = action == grid.points;
    if (after_pass_) {
      repetitions_.add_pass(grid);
    } else {
      const Points removed = chains_.place(grid, action, to_move_);
      repetitions_.add_stone(action, to_move_, removed);
      if (removed.any()) ko = chains_.ko(action, to_move_, removed);
    }
    to_move_ = opponent(to_move_);
    return settle(settings, grid, ko);
  }

  void read(const StepSettings& settings, Snapshot& snapshot) const {
    snapshot = {};
    for (int index = black; index <= white; ++index) {
      const auto side = static_cast<Side>(index);
      const std::uint8_t* const bits = chains_.stones(side).data();
      std::uint8_t padded[sizeof(Points) + sizeof(std::uint32_t)] = {};
      __builtin_memcpy(padded, bits, sizeof(Points));
      for (int row = 0; row < settings.shape.rows; ++row) {
        const int first = row * settings.shape.columns;
        const std::uint32_t word = bytes::load<std::uint32_t>(padded + first / 8) >> first % 8;
        snapshot.stones.of[side].row[turned(settings, row)] =
            word & ((1U << settings.shape.columns) - 1);
      }
      snapshot.prisoners[side] = repetitions_.lost_by(opponent(side));
    }
  }

  const Chains<words>& chains() const { return chains_; }
  Side to_move() const { return to_move_; }
  bool after_pass() const { return after_pass_; }
  const Points& banned() const { return banned_; }
  /// A byte for each point, in which bit n tells whether `side` stood there n moves ago.
  const std::uint8_t* past(Side side) const { return past_[side]; }

  /// Asks the cache for what play() reads first.
  void prefetch(const StepSettings& settings, const Grid<words>& grid, int action) const {
    // Everything before the names and labels of the chains.
    constexpr std::size_t head = sizeof(Game) - sizeof(past_) - Chains<words>::bytes_by_point;
    for (std::size_t i = 0; i < head; i += games_alignment) {
      bytes::prefetch(reinterpret_cast<const char*>(&banned_) + i);
    }
    chains_.prefetch_labels(grid, action);
    for (int i = 0; settings.keeps_past && i < grid.points; i += games_alignment) {
      bytes::prefetch(past_[black] + i);
      bytes::prefetch(past_[white] + i);
    }
  }

  /// And for what that leads to.
  void prefetch_more(const Grid<words>& grid, int action) const {
    chains_.prefetch_reaches(grid, action);
    repetitions_.prefetch();
  }

 private:
  static int turned(const StepSettings& settings, int row) {
    return settings.bottom_up ? settings.shape.rows - 1 - row : row;
  }

  [[gnu::noinline]] void set_up(const Grid<words>& grid, int point, Side side) {
    chains_.place(grid, point, side);
  }

  /// Records the position that has been reached, and returns its legal actions.
  Points settle(const StepSettings& settings, const Grid<words>& grid, const Points& ko) {
    if (settings.keeps_past) remember(grid);

    // A stone lives beside an empty point, a chain of its own with a liberty to spare, or a chain
    // that it captures.
    const Points& own = chains_.stones(to_move_);
    const Points& in_atari = chains_.with_at_most(1);
    const Points empty = chains_.empty();
    const Points help = empty | (own - in_atari) | (chains_.stones(opponent(to_move_)) & in_atari);
    Points allowed = empty & grid.beside(help);

    const typename Repetitions<words>::Question question{grid, chains_, to_move_, settings.ko};
    Points banned = ko;
    if (settings.ko != Ko::simple) banned |= repetitions_.among_stones(question, allowed - ko);
    if (settings.suicide != Suicide::forbidden) {
      const Points lone = empty - allowed - grid.beside(own);
      const Points suicides = empty - allowed - lone.only_if(settings.suicide != Suicide::any);
      if (settings.ko != Ko::simple) {
        banned |= repetitions_.among_suicides(question, suicides, lone);
      }
      allowed |= suicides;
    }
    banned_ = banned;
    return (allowed - banned) | Points::of(grid.points);
  }

  void remember(const Grid<words>& grid) {
    const int points = grid.points;  // A copy, which no store can change.
    for (int i = 0; i * bytes::width < points; ++i) {
      for (int side = black; side <= white; ++side) {
        std::uint8_t* const cells = past_[side] + i * bytes::width;
        const Bits now = bytes::spread(chains_.stones(static_cast<Side>(side)).data(), i);
        bytes::store(cells, bytes::doubled(bytes::load(cells)) | now);
      }
    }
  }

  std::uint8_t past_[2][Points::capacity];
  Points banned_;
  Side to_move_;
  bool after_pass_;
  Repetitions<words> repetitions_;
  Chains<words> chains_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
