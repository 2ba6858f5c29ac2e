// Fits the tactical policy to the output of label.py, and prints data/tactical-policy.txt:
//
//   hoshi_train_policy START [STEPS] < labels.txt > tactical-policy.txt
//
// START is a file of weights. One game in ten is held out, and gives the figures that it reports.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "core/random.hpp"
#include "core/text.hpp"
#include "gradients.hpp"
#include "hoshi/policy.hpp"

namespace hoshi::train {
namespace {

constexpr int default_steps = 6'000;
constexpr int positions_per_step = 4;
constexpr float first_rate = 0.02F;
/// Without this the policy would buy the last thousandth of accuracy with many more draws.
constexpr float draw_cost = 0.02F;

void report(int step, const detail::TacticalWeights& weights,
            const std::vector<Example>& held_out) {
  const auto unused = std::make_unique<Gradient>();
  const auto count = static_cast<double>(held_out.size());
  Loss mean;
  for (std::size_t i = 0; i < held_out.size(); ++i) {
    const Loss loss = add_gradient(weights, held_out[i], draw_cost, i, *unused);
    mean = {mean.error + loss.error / count, mean.draws + loss.draws / count};
  }
  fmt::print(stderr, "step {}: held-out error {:.4f}, {:.0f} draws\n", step, mean.error,
             mean.draws);
}

void train(const char* start, int steps) {
  const auto parameters = std::make_unique<Parameters>(PolicyWeights::load(start)->detail_tables());
  std::vector<Example> training;
  std::vector<Example> held_out;
  for (Example& example : read_examples(std::cin))
    (example.game % 10 == 1 ? held_out : training).push_back(std::move(example));
  if (training.empty() || held_out.empty())
    throw BadResult({"too few labelled games: give at least two"});

  detail::Random random(1);
  const auto gradient = std::make_unique<Gradient>();
  for (int step = 0; step < steps; ++step) {
    if (step % std::max(1, steps / 4) == 0) report(step, parameters->weights(), held_out);
    *gradient = {};
    for (int i = 0; i < positions_per_step; ++i) {
      const Example& example = training[random.below(training.size())];
      add_gradient(parameters->weights(), example, draw_cost, random.next(), *gradient);
    }
    parameters->descend(*gradient,
                        first_rate * static_cast<float>(steps - step) / static_cast<float>(steps));
  }
  report(steps, parameters->weights(), held_out);
  fmt::print("{}", detail::to_text(parameters->weights()));
}

}  // namespace
}  // namespace hoshi::train

int main(int argc, char** argv) {
  const auto steps =
      argc == 3 ? hoshi::detail::parse_number<int>(argv[2]) : hoshi::train::default_steps;
  if (argc < 2 || argc > 3 || steps.value_or(0) < 1) {
    fmt::print(stderr, "usage: hoshi_train_policy START [STEPS] < LABELS > WEIGHTS\n");
    return 2;
  }
  try {
    hoshi::train::train(argv[1], *steps);
  } catch (const hoshi::BadResult& error) {
    fmt::print(stderr, "hoshi_train_policy: {}\n", error.what());
    return 2;
  }
}
