// The end of a reference game as the kernels take it, worked out on the reference alone.
#pragma once

#include <deque>

#include "board/kernel_bridge.hpp"
#include "reference/game.hpp"

namespace hoshi {

class KernelStart {
 public:
  explicit KernelStart(const reference::Game& game) {
    using detail::board::to_kernel;
    Stones occupied;
    Stones before;
    for (const reference::State& position : game.positions()) {
      const Stones stones = position.grid.stones();
      const Color mover = opponent(position.to_move);
      const auto added_to = [&](const PointSet& old) {
        const PointSet added = stones[mover] - old;
        return entries_.empty() || added.empty() ? kernels::no_point : to_kernel(*added.begin());
      };
      start_.last_move = added_to(before[mover]);
      start_.passes = position.after_pass ? start_.passes + 1 : 0;
      entries_.push_back({to_kernel(stones), to_kernel(position.to_move), position.after_pass,
                          added_to(occupied[mover]),
                          entries_.empty() ? nullptr : &entries_.back()});
      occupied = {occupied.black | stones.black, occupied.white | stones.white};
      before = stones;
    }
    ever_occupied_ = to_kernel(occupied);

    start_.stones = entries_.back().stones;
    start_.to_move = entries_.back().to_move;
    start_.ko = kernels::no_point;
    for (const Point point : PointSet::all(game.now().grid.size())) {
      if (game.check({game.now().to_move, point}) == Verdict::ko) start_.ko = to_kernel(point);
    }
    if (entries_.size() == 1) return;
    start_.history = &entries_.back();
    start_.ever_occupied = &ever_occupied_;
  }
  KernelStart(const KernelStart&) = delete;
  KernelStart& operator=(const KernelStart&) = delete;

  const kernels::Start& get() const { return start_; }

 private:
  std::deque<kernels::HistoryEntry> entries_;
  kernels::Planes ever_occupied_;
  kernels::Start start_{};
};

}  // namespace hoshi
