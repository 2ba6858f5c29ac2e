#include "gradients.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "core/random.hpp"
#include "stepping/rollouts/tactical_policy.hpp"

namespace hoshi::train {
namespace {

namespace choice = kernels::choice;
namespace target = kernels::HOSHI_TARGET;

constexpr int words = 6;
using Policy = target::TacticalPolicy<words>;
using Turn = target::TurnToPlay<words>;
using ByChoice = std::array<float, choice::count>;

const target::BitGrid<words>& grid() { return target::BitGrid<words>::of(shape); }

/// One draw of the policy: the probability of each choice, and the parameters behind it.
class Draw {
 public:
  /// For a policy that has weighed its choices.
  Draw(const Parameters& parameters, const Policy& policy)
      : parameters_(parameters), policy_(policy) {
    const float scale = 1.0F / static_cast<float>(policy.total(choice::count - 1));
    for (int i = 0; i < choice::count; ++i) {
      chances_[i] = scale * static_cast<float>(policy.total(i) - (i > 0 ? policy.total(i - 1) : 0));
    }
  }

  const ByChoice& chances() const { return chances_; }

  /// Adds `slopes`, which are by the logarithm of each choice's weight, to the parameters' slopes.
  void add(const ByChoice& slopes, std::vector<float>& gradient) const {
    const detail::TacticalWeights& weights = parameters_.weights();
    for (int i = 0; i < choice::count; ++i) {
      if (chances_[i] == 0) continue;
      if (const int n = i - choice::class_count; n < 0) {
        gradient[parameters_.of_class(static_cast<int>(policy_.context()), i)] += slopes[i];
      } else {
        gradient[parameters_.of_entry(weights.shape_scores[policy_.patterns().shape(n)])] +=
            slopes[i];
        gradient[parameters_.of_entry(
            weights.liberty_scores[n][policy_.patterns().liberties(n)])] += slopes[i];
      }
    }
  }

 private:
  const Parameters& parameters_;
  const Policy& policy_;
  ByChoice chances_;
};

struct Playout {
  std::array<float, points> owners;
  std::vector<float> slopes;  // Of the logarithm of its probability.
};

/// Plays under the simple ko. A game that goes round a cycle is soon cut off, as its many draws
/// would swamp the gradient.
void play_out(const Parameters& parameters, Turn& turn, std::uint64_t key, Playout& playout) {
  constexpr int max_draws = 700;
  const kernels::Settings settings{.shape = shape, .weights = &parameters.weights()};
  playout.slopes.assign(parameters.size(), 0);
  Policy policy;
  policy.begin(settings, grid(), key);
  policy.begin_turn(grid(), turn);
  for (int draws = 0, passes = 0; passes < 2 && draws < max_draws; ++draws) {
    policy.look(grid(), turn);
    policy.weigh();
    long point = 0;
    if (!policy.choose(turn, point)) point = policy.choose_in_class(grid(), turn);
    if (point == points) {
      turn.pass(grid());
      policy.begin_turn(grid(), turn);
      ++passes;
      continue;
    }
    const Draw draw(parameters, policy);
    ByChoice slopes;
    std::ranges::transform(draw.chances(), slopes.begin(), std::negate());
    slopes[policy.chosen()] += 1;
    draw.add(slopes, playout.slopes);

    const auto accept = [&](const Policy::Trial& trial) {
      const target::Decision decision = policy.decide(trial);
      if (decision == target::Decision::bar) {
        policy.bar(grid(), turn, point);
      } else if (!trial.captures && trial.liberties == 1) {
        const std::uint8_t& chance =
            settings.weights->redraw[policy.chosen()][trial.stones.count() - 1];
        const float redrawn = decision == target::Decision::redraw ? 1 : 0;
        playout.slopes[parameters.of_entry(chance)] += redrawn - static_cast<float>(chance) / 256;
      }
      return decision == target::Decision::play;
    };
    if (!turn.play(grid(), point, accept, [](kernels::Side, int) {})) continue;
    policy.begin_turn(grid(), turn);
    passes = 0;
  }

  const auto area = turn.board.planes().area(grid());
  for (int i = 0; i < points; ++i) {
    playout.owners[i] =
        static_cast<float>(area.of[kernels::black].has(i) - area.of[kernels::white].has(i));
  }
}

}  // namespace

double add_imitation_gradient(const Parameters& parameters, const Example& example,
                              std::vector<float>& gradient) {
  const auto turn = std::make_unique<Turn>();
  turn->set_up(grid(), example.start);
  Policy policy;
  policy.begin({.shape = shape, .weights = &parameters.weights()}, grid(), 0);
  policy.begin_turn(grid(), *turn);
  policy.look(grid(), *turn);
  policy.weigh();
  const Draw draw(parameters, policy);

  const auto open = policy.open_points(grid(), *turn);
  double loss = 0;
  ByChoice slopes{};
  for (const auto& [point, share] : example.policy) {
    if (!open.has(point)) continue;
    ByChoice ways = draw.chances();  // The chance of choosing this point in each way.
    float chance = 0;
    for (int i = 0; i < choice::count; ++i) {
      if (ways[i] == 0) continue;
      if (i < choice::class_count) {
        const auto members = i == choice::anywhere ? Policy::Points{}
                                                   : open & Policy::wanted_points(i, grid(), *turn);
        ways[i] *= !members.any()             ? 1 / static_cast<float>(open.count())
                   : members.first() == point ? 1
                                              : 0;
      } else if (policy.reply(turn->last_move, i) != point) {
        ways[i] = 0;
      }
      chance += ways[i];
    }
    loss -= share * std::log(chance);
    for (int i = 0; i < choice::count; ++i)
      slopes[i] += share * (draw.chances()[i] - ways[i] / chance);
  }
  draw.add(slopes, gradient);
  return loss;
}

double add_balancing_gradient(const Parameters& parameters, const Example& example, int playouts,
                              std::uint64_t seed, std::vector<float>& gradient) {
  const auto start = std::make_unique<Turn>();
  const auto turn = std::make_unique<Turn>();
  start->set_up(grid(), example.start);
  std::vector<Playout> games(playouts);
  const float share = 1.0F / static_cast<float>(playouts);
  std::array<float, points> mean{};
  for (int number = 0; number < playouts; ++number) {
    turn->copy_start(*start);
    play_out(parameters, *turn, detail::key_of(seed, number), games[number]);
    for (int i = 0; i < points; ++i) mean[i] += share * games[number].owners[i];
  }

  // A playout is credited with the error that the mean of the others would have without it.
  std::array<float, points> errors{};
  double loss = 0;
  for (int i = 0; i < points; ++i) {
    errors[i] = mean[i] - static_cast<float>(example.ownership[i]) / 100;
    loss += std::abs(errors[i]) / points;
  }
  for (const Playout& game : games) {
    float harm = 0;
    for (int i = 0; i < points; ++i) {
      const float without =
          errors[i] - (game.owners[i] - mean[i]) / static_cast<float>(playouts - 1);
      harm += std::abs(errors[i]) - std::abs(without);
    }
    for (int i = 0; i < parameters.size(); ++i) gradient[i] += harm / points * game.slopes[i];
  }
  return loss;
}

}  // namespace hoshi::train
