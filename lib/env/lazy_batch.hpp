// Keeps the games of an environment available as a GameBatch, at the cost of one store a move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "board/game_setup.hpp"
#include "hoshi/batch.hpp"
#include "hoshi/vector_env.hpp"

namespace hoshi::detail::env {

/// Calls of restart() and add() for different games may run at the same time.
class LazyBatch {
 public:
  using StartOf = std::function<board::StartPosition(std::size_t)>;

  explicit LazyBatch(const VectorEnvOptions& options);

  void restart(std::size_t index) {
    games_[index].actions.clear();
    games_[index].is_new = true;
  }
  void add(std::size_t index, int action) {
    games_[index].actions.push_back(static_cast<std::int16_t>(action));
  }
  void assign(const GameBatch& batch);

  /// Plays what was logged since the last call. Komi and handicaps are left to the caller.
  const GameBatch& catch_up(const StartOf& start_of);

 private:
  /// What has happened to a game since `batch_` was made.
  struct Changes {
    std::vector<std::int16_t> actions;
    bool is_new = true;
  };

  GameBatch with_new_starts(const StartOf& start_of) const;

  const VectorEnvOptions& options_;
  GameBatch batch_;
  std::vector<Changes> games_;
};

}  // namespace hoshi::detail::env
