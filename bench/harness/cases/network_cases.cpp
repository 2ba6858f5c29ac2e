// The benchmarks of the built-in network.
#include <span>
#include <vector>

#include "harness/cases/catalog.hpp"
#include "hoshi/network.hpp"

namespace hoshi::bench {
namespace {

std::vector<Game> games_to_evaluate(const Inputs& inputs, Backend backend) {
  // These two have no fused multiply-add, and take fifty times as long.
  const std::size_t count = backend == Backend::scalar || backend == Backend::sse42 ? 1 : 64;
  std::vector<Game> games;
  games.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    games.push_back(game_after(inputs.size(), inputs.cut(Phase::middle, index)));
  }
  return games;
}

TimedRun timed_evaluations(const Inputs& inputs, Backend backend) {
  return [network = *Network().with_backend(backend), games = games_to_evaluate(inputs, backend),
          backend] {
    // A new batch has not read its ladders yet.
    const GameBatch batch = *GameBatch::from_games(games)->with_backend(backend);
    return timed(batch.size(), [&] { do_not_optimize(*network.evaluate(batch, 1)); });
  };
}

TimedRun timed_forward_passes(const Inputs& inputs, Backend backend) {
  const GameBatch batch = *GameBatch::from_games(games_to_evaluate(inputs, backend));
  std::vector<std::uint8_t> planes(batch.size() * batch.observation_bytes(Layout::katago));
  std::vector<float> globals(batch.size() * global_feature_count);
  batch.planes(Layout::katago, std::as_writable_bytes(std::span(planes))).value();
  batch.global_features(globals).value();
  return [network = *Network().with_backend(backend), batch, planes, globals] {
    return timed(batch.size(), [&] {
      do_not_optimize(*network.run({batch.size(), batch.board_size(), planes, globals}, 1));
    });
  };
}

}  // namespace

void add_network_cases(Catalog& catalog, Backend backend) {
  catalog.add("network/games", name(backend), "positions",
              [backend](const Inputs& inputs) { return timed_evaluations(inputs, backend); });
  catalog.add("network/ready-inputs", name(backend), "positions",
              [backend](const Inputs& inputs) { return timed_forward_passes(inputs, backend); });
}

}  // namespace hoshi::bench
