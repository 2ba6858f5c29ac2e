// The count of a finished playout by its rule set, before komi and compensation.
#pragma once

#include <cstddef>
#include <vector>

#include "playout/played_game.hpp"

namespace hoshi::detail::playout {

/// The `lead` of a game that is otherwise complete, on the reference.
int lead_on_reference(const PlayoutOptions& options, const PlayedGame& game);

/// Gives games their `lead` on the kernels, gathering those that need a pass over the board.
class PlayoutScorer {
 public:
  PlayoutScorer(const PlayoutOptions& options, const kernels::Table& kernels);

  /// Where the next game is to be written.
  PlayedGame& next() { return waiting_[size_]; }

  /// Takes the game that was written. It goes to `deliver` once it is counted, now or later.
  template <class Deliver>
  void add(Deliver deliver) {
    if (count_alone(next())) return deliver(next());
    if (++size_ == waiting_.size()) flush(deliver);
  }

  template <class Deliver>
  void flush(Deliver deliver) {
    count_waiting();
    for (std::size_t i = 0; i < size_; ++i) deliver(waiting_[i]);
    size_ = 0;
  }

 private:
  bool has_only_real_eyes(const PlayedGame& game) const;
  bool count_alone(PlayedGame& game) const;
  void count_waiting();

  const PlayoutOptions& options_;
  const kernels::Table& kernels_;
  std::vector<PlayedGame> waiting_;
  std::size_t size_ = 0;
};

}  // namespace hoshi::detail::playout
