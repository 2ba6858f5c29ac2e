// The benchmarks of the batched environment and of the plane encoder.
#include <fmt/format.h>

#include <memory>
#include <vector>

#include "harness/cases/catalog.hpp"
#include "harness/cases/shared_work.hpp"
#include "hoshi/vector_env.hpp"

namespace hoshi::bench {
namespace {

constexpr std::array layouts{Layout::alphago_zero, Layout::pgx, Layout::openspiel,
                             Layout::leela_zero, Layout::hoshi};

constexpr std::size_t stepped_long_games = 32;

/// Games to step together, and the steps to time. A game that ends begins again.
struct Script {
  std::vector<Moves> games;
  int max_moves = 0;
  std::size_t first_step = 0;
  std::size_t end_step = 0;
};

Script phase_script(const Inputs& inputs, Phase phase) {
  const BoardSize size = inputs.size();
  return {inputs.games(), move_cap(size), first_move(phase, size), end_move(phase, size)};
}

Script whole_board_script(const Inputs& inputs) {
  const Moves moves = whole_board_capture(inputs.size());
  return {std::vector(Inputs::game_count, moves), move_cap(inputs.size()), moves.size() - 1,
          moves.size()};
}

Script long_history_script(const Inputs& inputs) {
  const int cap = long_game_cap(inputs.size());
  const auto steps = static_cast<std::size_t>(cap);
  return {inputs.long_games(stepped_long_games), cap, steps / 2, steps - 1};
}

class Stepper {
 public:
  /// Without a layout it writes masks alone.
  Stepper(BoardSize size, const Script& script, std::optional<Layout> layout, Backend backend)
      : env_(*VectorEnv::create({.num_envs = script.games.size(),
                                 .size = size,
                                 .layout = layout.value_or(Layout::openspiel),
                                 .max_moves = script.max_moves,
                                 .autoreset = Autoreset::same_step,
                                 .threads = 1,
                                 .backend = backend})),
        first_step_(script.first_step),
        actions_(script.end_step),
        planes_(layout ? script.games.size() * env_.observation_bytes() : 0),
        mask_count_(script.games.size() * (size.points() + 1)),
        masks_(std::make_unique<bool[]>(mask_count_)) {
    for (std::size_t step = 0; step < actions_.size(); ++step) {
      for (const Moves& moves : script.games) {
        actions_[step].push_back(
            action_of(env_.options().layout, size, moves[step % moves.size()].point));
      }
    }
  }

  Sample operator()() {
    env_.reset({}).value();
    const std::span steps(actions_);
    for (const auto& actions : steps.first(first_step_)) env_.step(actions, {}, {}).value();
    const VectorEnv::Observations wanted{planes_, {masks_.get(), mask_count_}};
    return timed((steps.size() - first_step_) * env_.options().num_envs, [&] {
      for (const auto& actions : steps.subspan(first_step_)) env_.step(actions, wanted, {}).value();
    });
  }

 private:
  VectorEnv env_;
  std::size_t first_step_;
  std::vector<std::vector<std::int64_t>> actions_;  // By step, then by game.
  std::vector<std::byte> planes_;
  std::size_t mask_count_;
  std::unique_ptr<bool[]> masks_;
};

TimedRun timed_encoding(const Inputs& inputs, Layout layout) {
  std::vector<Game> games;
  games.reserve(Inputs::game_count);
  for (std::size_t index = 0; index < Inputs::game_count; ++index)
    games.push_back(game_after(inputs.size(), inputs.cut(Phase::middle, index)));
  const GameBatch batch = *GameBatch::from_games(games);
  return
      [batch, layout,
       planes = std::vector<std::byte>(batch.size() * batch.observation_bytes(layout))]() mutable {
        return timed(batch.size(), [&] { batch.planes(layout, planes).value(); });
      };
}

}  // namespace

void add_stepping_cases(Catalog& catalog, Backend backend) {
  const auto add = [&](std::string work, std::function<Script(const Inputs&)> script_of,
                       std::optional<Layout> layout = std::nullopt) {
    catalog.add(std::move(work), name(backend), "moves",
                [=, script_of = std::move(script_of)](const Inputs& inputs) -> TimedRun {
                  return
                      [stepper = std::make_shared<Stepper>(inputs.size(), script_of(inputs), layout,
                                                           backend)] { return (*stepper)(); };
                });
  };
  const auto in = [](Phase phase) {
    return [phase](const Inputs& inputs) { return phase_script(inputs, phase); };
  };
  for (const Phase phase : phases) add(phase_work("step", phase), in(phase));
  add("step/whole-board", whole_board_script);
  add("step/long-history", long_history_script);
  for (const Layout layout : layouts) {
    add(fmt::format("step-planes/{}", name(layout)), in(Phase::middle), layout);
  }
}

void add_encoding_cases(Catalog& catalog) {
  for (const Layout layout : layouts) {
    catalog.add(fmt::format("planes/{}", name(layout)), "encoder", "positions",
                [=](const Inputs& inputs) { return timed_encoding(inputs, layout); });
  }
}

}  // namespace hoshi::bench
