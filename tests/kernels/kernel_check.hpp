// Playout kernels against the reference, from starts that differ within a batch. It needs nothing
// but kernels/ and the reference, so that it can be built for another CPU and run under QEMU.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "board/kernel_bridge.hpp"
#include "core/random.hpp"
#include "core/tactical_weights.hpp"
#include "hoshi_kernels/rollouts.hpp"
#include "kernel_start.hpp"
#include "reference/area.hpp"
#include "reference/playout.hpp"
#include "reference/queue_playout.hpp"
#include "reference/tactical_policy.hpp"

namespace hoshi {

class KernelCheck final : kernels::JobSource {
 public:
  enum class Kernel : std::uint8_t { bit_sliced, queue, tactical };
  static constexpr std::array all_kernels{Kernel::bit_sliced, Kernel::queue, Kernel::tactical};

  struct Totals {
    int games = 0;
    int mismatches = 0;
    int declined = 0;
    std::uint64_t signature = 0;  ///< Of the kernel's moves.
  };

  KernelCheck(BoardSize size, KoRule ko, SuicideRule suicide, int games)
      : size_(size), ko_(ko), suicide_(suicide), games_(games) {}

  Totals run(const kernels::Table& table, Kernel kernel) {
    return run(kernel == Kernel::tactical ? table.play_tactical
               : kernel == Kernel::queue  ? table.play_queue
                                          : table.play,
               kernel);
  }

  /// Runs the kernel's counterpart that plays one game at a time.
  Totals run(const kernels::RolloutTable& table, Kernel kernel) {
    return run(kernel == Kernel::tactical ? table.play_tactical
               : kernel == Kernel::queue  ? table.play_queue
                                          : table.play_sliced,
               kernel);
  }

 private:
  Totals run(decltype(kernels::Table::play) play, Kernel kernel) {
    play_out_ = kernel == Kernel::tactical ? reference::play_out_tactical
                : kernel == Kernel::queue  ? reference::play_out_queue
                                           : reference::play_out;
    play({detail::board::to_kernel(size_), detail::board::to_kernel(ko_),
          suicide_ != SuicideRule::forbidden, true, &detail::tactical_weights()},
         *this);
    totals_.mismatches += games_ - totals_.games;
    return totals_;
  }

  /// Every other game starts part of the way through a random game with stray passes in it.
  reference::Game make_case(std::uint64_t number) const {
    reference::Game game(reference::Grid(size_), number % 3 == 0 ? Color::white : Color::black,
                         {.ko = ko_, .suicide = suicide_});
    detail::Random random(number);
    reference::Sfc16 rng(random.next());
    const std::uint64_t moves = number % 2 == 0 ? 0 : random.below(2 * size_.points());
    for (std::uint64_t i = 0; i < moves && !game.is_over(); ++i) {
      const bool passes_early = !game.now().after_pass && random.below(8) == 0;
      if (passes_early) {
        game.play(Move::pass(game.now().to_move));
      } else {
        reference::play_random_move(game, rng);
      }
    }
    return game;
  }

  bool next(kernels::Job& job) override {
    if (static_cast<int>(cases_.size()) == games_) return false;
    const std::uint64_t number = cases_.size();
    job = {starts_.emplace_back(cases_.emplace_back(make_case(number))).get(),
           detail::key_of(7, number), number, true};
    return true;
  }

  void finish(const kernels::FinishedJob& outcome) override {
    if (outcome.declined) {
      ++totals_.games;
      ++totals_.declined;
      return;
    }
    reference::Game& game = cases_[outcome.job->id];
    const ByColor<int> before = game.now().prisoners;
    std::vector<kernels::Vertex> expected;
    for (const Move& move : play_out_(game, outcome.job->key, 0))
      expected.push_back(detail::board::to_kernel(move.point));
    const std::vector<kernels::Vertex> moves(outcome.moves, outcome.moves + outcome.move_count);
    const ByColor<PointSet> owned = reference::area(game.now().grid);

    const bool agrees =
        moves == expected && outcome.capped != game.is_over() &&
        detail::board::from_kernel(*outcome.stones) == game.now().grid.stones() &&
        detail::board::from_kernel(outcome.area->owned) == owned &&
        outcome.area->lead == owned.black.size() - owned.white.size() &&
        outcome.prisoners[kernels::black] == game.now().prisoners.black - before.black &&
        outcome.prisoners[kernels::white] == game.now().prisoners.white - before.white;
    std::uint64_t hash = outcome.job->id;
    for (const kernels::Vertex move : moves) hash = detail::mix(hash + move);
    totals_.games += 1;
    totals_.mismatches += agrees ? 0 : 1;
    totals_.signature += hash;
  }

  BoardSize size_;
  KoRule ko_;
  SuicideRule suicide_;
  int games_;
  decltype(&reference::play_out) play_out_ = nullptr;
  std::deque<reference::Game> cases_;
  std::deque<KernelStart> starts_;
  Totals totals_;
};

}  // namespace hoshi
