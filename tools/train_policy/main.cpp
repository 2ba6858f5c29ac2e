// Learns the tactical policy from the output of label.py, and prints data/tactical-policy.txt:
//
//   hoshi_train_policy [BALANCING_STEPS] < labels.txt > tactical-policy.txt
//
// It first imitates KataGo's moves, and then fits the ownership of its playouts to KataGo's. One
// game in ten is held out, and gives the figures that it reports.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <span>

#include "core/random.hpp"
#include "core/text.hpp"
#include "gradients.hpp"
#include "hoshi/result.hpp"

namespace hoshi::train {
namespace {

constexpr int playouts = 64;
constexpr int first_balanced_move = 40;

struct Schedule {
  int steps;
  int batch_size;
  float rate;
  float weight_decay;
};

/// `add_gradient(example, seed, gradient)` returns the example's loss.
template <class AddGradient>
void fit(std::string_view name, Parameters& parameters, std::span<const Example> examples,
         Schedule schedule, AddGradient add_gradient) {
  std::vector<const Example*> training;
  std::vector<const Example*> held_out;
  for (const Example& example : examples) {
    if (example.game % 10 != 1) {
      training.push_back(&example);
    } else if (example.move % 10 == 0) {
      held_out.push_back(&example);
    }
  }
  if (training.empty() || held_out.empty())
    throw BadResult({"too few labelled games: give at least two"});

  detail::Random random(1);
  std::vector<float> gradient(parameters.size());
  for (int step = 0; step <= schedule.steps; ++step) {
    if (step % std::max(1, schedule.steps / 5) == 0) {
      double loss = 0;
      for (const Example* example : held_out)
        loss += add_gradient(*example, example->move, gradient);
      fmt::print(stderr, "{} step {}: held-out loss {:.4f}\n", name, step,
                 loss / static_cast<double>(held_out.size()));
    }
    std::ranges::fill(gradient, 0);
    for (int i = 0; i < schedule.batch_size; ++i) {
      const Example& example = *training[random.below(training.size())];
      add_gradient(example, random.next(), gradient);
    }
    const float left = 1 - static_cast<float>(step) / static_cast<float>(schedule.steps);
    parameters.descend(gradient, schedule.rate * left, schedule.weight_decay);
  }
}

void train(int balancing_steps) {
  std::vector<Example> examples = read_examples(std::cin);
  Parameters parameters;
  fit("imitation", parameters, examples, {1500, 256, 0.03F, 0.001F},
      [&](const Example& example, std::uint64_t, std::vector<float>& gradient) {
        return add_imitation_gradient(parameters, example, gradient);
      });
  parameters.forget_gradients();
  std::erase_if(examples,
                [](const Example& example) { return example.move < first_balanced_move; });
  fit("balancing", parameters, examples, {balancing_steps, 4, 0.02F, 0},
      [&](const Example& example, std::uint64_t seed, std::vector<float>& gradient) {
        return add_balancing_gradient(parameters, example, playouts, seed, gradient);
      });
  fmt::print("{}", parameters.text());
}

}  // namespace
}  // namespace hoshi::train

int main(int argc, char** argv) {
  const auto steps = argc == 2 ? hoshi::detail::parse_number<int>(argv[1]) : 12'000;
  if (argc > 2 || steps.value_or(0) < 1) {
    fmt::print(stderr, "usage: hoshi_train_policy [BALANCING_STEPS] < LABELS > WEIGHTS\n");
    return 2;
  }
  try {
    hoshi::train::train(*steps);
  } catch (const hoshi::BadResult& error) {
    fmt::print(stderr, "hoshi_train_policy: {}\n", error.what());
    return 2;
  }
}
