// The start position of playouts that continue a record.
#pragma once

#include <utility>

#include "batch/kernel_history.hpp"
#include "batch/playout_counter.hpp"
#include "hoshi/game.hpp"
#include "hoshi_kernels/kernels.hpp"
#include "reference/game.hpp"

namespace hoshi::detail::batch {

/// Two passes end a game with its dead stones still on the board. A playout takes it up again, and
/// needs two more.
constexpr int passes_when_resumed(int passes) { return passes % 2; }

class StartFromRecord {
 public:
  explicit StartFromRecord(Game game)
      : game_(std::move(game)), history_(game_), start_(history_.start_of(game_)) {
    start_.passes = passes_when_resumed(start_.passes);
  }

  /// The start as the kernels read it. It points into this object.
  const kernels::Start& start() const { return start_; }
  ByColor<int> prisoners() const { return game_.detail_history().entries().back().prisoners; }
  PlayoutCounter counter(Backend backend) const {
    return {game_.board().size(), game_.rules(), game_.board().stones(), prisoners(), backend};
  }

  /// The reference plays the record's moves itself, so verification covers the ko ban, the passes,
  /// the history and the prisoners too. Throws BadResult if it refuses one.
  reference::Game replay_on_reference() const;
  /// The prisoners taken before the reference's game begins, at the record's last edit.
  ByColor<int> earlier_prisoners() const {
    return game_.detail_history().entries().front().prisoners;
  }

 private:
  Game game_;
  KernelHistory history_;
  kernels::Start start_;
};

}  // namespace hoshi::detail::batch
