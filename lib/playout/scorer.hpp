// Scores finished playouts by their rule set, before komi and compensation.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "batch/playout_counter.hpp"
#include "playout/played_game.hpp"

namespace hoshi::detail::playout {

/// Sets the `area` and the `lead` of a game that is otherwise complete.
void score_on_reference(const PlayoutConfig& config, FinishedPlayout& game);

/// Computes the `lead` of games on the kernels, batching those that need a pass over the board.
class PlayoutScorer {
 public:
  PlayoutScorer(const PlayoutConfig& config, const kernels::Table& kernels);

  /// Where the next game is to be written.
  FinishedPlayout& next() { return batch_[size_]; }

  /// Takes the game that was written. It goes to `deliver` once it is scored, now or later.
  template <class Deliver>
  void add(Deliver deliver) {
    if (try_score_directly(next())) return deliver(next());
    if (++size_ == batch_.size()) flush(deliver);
  }

  template <class Deliver>
  void flush(Deliver deliver) {
    score_batch();
    for (std::size_t i = 0; i < size_; ++i) deliver(batch_[i]);
    size_ = 0;
  }

 private:
  bool has_only_real_eyes(const FinishedPlayout& game) const;
  bool try_score_directly(FinishedPlayout& game);
  void score_batch();

  const PlayoutOptions& options_;
  const kernels::Table& kernels_;
  std::optional<batch::PlayoutCounter> from_record_;
  std::vector<FinishedPlayout> batch_;
  std::size_t size_ = 0;
};

}  // namespace hoshi::detail::playout
