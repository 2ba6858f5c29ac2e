// The history of a Game in the form that the kernels read.
#pragma once

#include <vector>

#include "hoshi/game.hpp"
#include "hoshi_kernels/kernels.hpp"

namespace hoshi::detail::batch {

class KernelHistory {
 public:
  explicit KernelHistory(const Game& game);
  KernelHistory(const KernelHistory&) = delete;
  KernelHistory& operator=(const KernelHistory&) = delete;

  /// Returns the end of `game`, which is the constructor's game or has only its first moves. The
  /// result points into this object.
  kernels::Start start_of(const Game& game) const;

  const kernels::HistoryEntry& first() const { return entries_.front(); }
  const kernels::HistoryEntry& last() const { return entries_.back(); }

 private:
  std::vector<kernels::HistoryEntry> entries_;
  kernels::Planes ever_occupied_;
};

}  // namespace hoshi::detail::batch
