#include "env/lazy_batch.hpp"

#include <array>
#include <numeric>

namespace hoshi::detail::env {

LazyBatch::LazyBatch(const VectorEnvOptions& options)
    : options_(options), games_(options.num_envs) {}

void LazyBatch::assign(const GameBatch& batch) {
  batch_ = batch;
  for (Changes& game : games_) {
    game.actions.clear();
    game.is_new = false;
  }
}

GameBatch LazyBatch::with_new_starts(const StartOf& start_of) const {
  std::vector<Stones> stones;
  std::vector<Color> to_move;
  std::vector<std::int64_t> order(games_.size());
  for (std::size_t i = 0; i < games_.size(); ++i) {
    order[i] = static_cast<std::int64_t>(games_[i].is_new ? batch_.size() + stones.size() : i);
    if (!games_[i].is_new) continue;
    const board::StartPosition start = start_of(i);
    stones.push_back(start.stones);
    to_move.push_back(start.to_move);
  }
  const GameBatch starts = *GameBatch::from_boards(options_.size, stones, to_move, options_.rules);
  return *GameBatch::concatenate(std::array{batch_, starts})->gather(order);
}

const GameBatch& LazyBatch::catch_up(const StartOf& start_of) {
  // Each round plays one more move in the games that have one, and sets the others aside.
  GameBatch playing = with_new_starts(start_of);
  std::vector<std::size_t> indices(games_.size());  // Of the games in `playing`.
  std::iota(indices.begin(), indices.end(), 0);
  std::vector<GameBatch> finished;
  std::vector<std::int64_t> order(games_.size());  // Where each game is among the finished ones.
  std::int64_t finished_count = 0;
  for (std::size_t move = 0; !indices.empty(); ++move) {
    std::vector<std::int64_t> done;
    std::vector<std::int64_t> going_on;
    std::vector<std::int64_t> actions;
    for (std::size_t row = 0; row < indices.size(); ++row) {
      const std::vector<std::int16_t>& logged = games_[indices[row]].actions;
      (move < logged.size() ? going_on : done).push_back(static_cast<std::int64_t>(row));
      if (move < logged.size()) {
        actions.push_back(logged[move]);
      } else {
        order[indices[row]] = finished_count++;
      }
    }
    std::erase_if(indices, [&](std::size_t i) { return move >= games_[i].actions.size(); });
    finished.push_back(*playing.gather(done));
    playing = *playing.gather(going_on)->play(actions, options_.layout);
  }
  assign(*GameBatch::concatenate(finished)->gather(order));
  return batch_;
}

}  // namespace hoshi::detail::env
