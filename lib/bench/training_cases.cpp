#include <fmt/core.h>

#include <memory>
#include <vector>

#include "bench/catalog.hpp"
#include "data/planes.hpp"
#include "hoshi/vector_env.hpp"

namespace hoshi::bench {
namespace {

constexpr std::array layouts{Layout::alphago_zero, Layout::pgx, Layout::openspiel,
                             Layout::leela_zero, Layout::hoshi};

/// Steps all the games together through one phase. A game that ends begins again.
class Stepper {
 public:
  /// Without a layout it writes masks alone.
  Stepper(const Inputs& inputs, Phase phase, std::optional<Layout> layout, Backend backend)
      : env_(*VectorEnv::create({.num_envs = Inputs::game_count,
                                 .size = inputs.size(),
                                 .layout = layout.value_or(Layout::openspiel),
                                 .max_moves = 3 * inputs.size().points(),
                                 .autoreset = Autoreset::same_step,
                                 .threads = 1,
                                 .backend = backend})),
        first_step_(first_move(phase, inputs.size())),
        planes_(layout ? Inputs::game_count * env_.observation_bytes() : 0),
        mask_count_(Inputs::game_count * (inputs.size().points() + 1)),
        masks_(std::make_unique<bool[]>(mask_count_)) {
    const BoardSize size = inputs.size();
    actions_.resize(end_move(phase, size));
    for (std::size_t step = 0; step < actions_.size(); ++step) {
      for (const Moves& moves : inputs.games()) {
        actions_[step].push_back(
            action_of(env_.options().layout, size, moves[step % moves.size()].point));
      }
    }
  }

  Lap operator()() {
    env_.reset({}).value();
    const std::span steps(actions_);
    for (const auto& actions : steps.first(first_step_)) env_.step(actions, {}, {}).value();
    const VectorEnv::Observations wanted{planes_, {masks_.get(), mask_count_}};
    return timed((steps.size() - first_step_) * Inputs::game_count, [&] {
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

Pass stepping(const Inputs& inputs, Phase phase, std::optional<Layout> layout, Backend backend) {
  return [stepper = std::make_shared<Stepper>(inputs, phase, layout, backend)] {
    return (*stepper)();
  };
}

Pass encoding(const Inputs& inputs, Layout layout) {
  std::vector<detail::Position> positions;
  for (std::size_t index = 0; index < Inputs::game_count; ++index) {
    const Game game = game_after(inputs.size(), inputs.cut(Phase::middle, index));
    positions.push_back(detail::position_of(game, game.to_move(), layout));
  }
  return
      [positions, layout,
       planes = std::vector<std::uint8_t>(detail::element_count(layout, inputs.size()))]() mutable {
        return timed(positions.size(), [&] {
          for (const detail::Position& position : positions) write_planes(position, layout, planes);
        });
      };
}

}  // namespace

void add_stepping_cases(Catalog& catalog, Backend backend) {
  for (const Phase phase : phases) {
    catalog.add("step", phase, name(backend), "moves", [=](const Inputs& inputs, Phase chosen) {
      return stepping(inputs, chosen, std::nullopt, backend);
    });
  }
  for (const Layout layout : layouts) {
    catalog.add(
        fmt::format("step-planes/{}", name(layout)), name(backend), "moves",
        [=](const Inputs& inputs) { return stepping(inputs, Phase::middle, layout, backend); });
  }
}

void add_encoding_cases(Catalog& catalog) {
  for (const Layout layout : layouts) {
    catalog.add(fmt::format("planes/{}", name(layout)), "encoder", "positions",
                [=](const Inputs& inputs) { return encoding(inputs, layout); });
  }
}

}  // namespace hoshi::bench
