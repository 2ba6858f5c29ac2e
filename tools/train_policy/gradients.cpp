#include "gradients.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "core/random.hpp"
#include "single/tactical_policy.hpp"

namespace hoshi::train {
namespace {

namespace choice = kernels::choice;
namespace single = kernels::HOSHI_TARGET::single;

constexpr int playouts = 64;
/// A decision is credited with the loss within so many lines of it. The rest is mostly noise.
constexpr int reach = 4;

using ByPoint = std::array<float, points>;

int index_of(int point) {
  const kernels::Vertex vertex = single::vertex_of(point);
  return vertex / kernels::vertex_stride * side + vertex % kernels::vertex_stride;
}

/// The decisions of one playout.
struct Decisions {
  struct Choice {
    single::Choices choices;
    std::array<std::uint16_t, choice::neighbour_count> shapes;
    int chosen;
  };

  struct Chance {
    int point;
    const std::uint8_t* acceptance;
    bool is_accepted;
  };

  std::vector<Choice> choices;
  std::vector<Chance> chances;
};

struct Recorder {
  void saw_shape(int neighbour, std::size_t shape) {
    shapes[neighbour] = static_cast<std::uint16_t>(shape);
  }
  void chose(const single::Choices& choices, int chosen) const {
    if (choices.last != single::no_stone) decisions->choices.push_back({choices, shapes, chosen});
  }
  void judged(int point, const std::uint8_t& acceptance, bool is_accepted) const {
    decisions->chances.push_back({point, &acceptance, is_accepted});
  }

  Decisions* decisions = nullptr;
  std::array<std::uint16_t, choice::neighbour_count> shapes{};
};

struct Playout {
  Decisions decisions;
  ByPoint owners;
  ByPoint draws;
};

void play_out(const detail::TacticalWeights& weights, const Example& example, std::uint64_t seed,
              std::vector<Playout>& played) {
  const kernels::Settings settings{
      .shape = {side, side}, .ko = kernels::Ko::positional, .weights = &weights};
  const auto game = std::make_unique<single::Game>(settings);
  single::TacticalPolicy<Recorder> policy(settings);
  kernels::HOSHI_TARGET::queue::AreaCounter<side> counter(settings.shape);
  for (int number = 0; number < playouts; ++number) {
    auto& [decisions, owners, draws] = played[number];
    decisions.choices.clear();
    decisions.chances.clear();
    policy.decisions = &decisions;
    const kernels::Job job{.start = example.start, .key = detail::key_of(seed, number)};
    game->begin(job.start);
    policy.play_out(*game, job);

    const kernels::Planes& owned = counter.count(game->board().stones()).owned;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const auto has = [&](int colour) {
          return static_cast<int>(owned.of[colour].row[row] >> column & 1);
        };
        owners[row * side + column] = static_cast<float>(has(kernels::black) - has(kernels::white));
      }
    }
    draws.fill(0);
    for (const Decisions::Chance& chance : decisions.chances) ++draws[index_of(chance.point)];
  }
}

/// Returns for each point the sum of the values within `reach` of it.
ByPoint sums_within_reach(ByPoint values) {
  for (int pass = 0; pass < 2; ++pass) {
    std::array<std::array<float, side>, side + 1> above{};
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column)
        above[row + 1][column] = above[row][column] + values[row * side + column];
    }
    // The sums down the columns are written transposed, so that the next pass sums along the rows.
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        values[column * side + row] = above[std::min(row + reach + 1, side)][column] -
                                      above[std::max(row - reach, 0)][column];
      }
    }
  }
  return values;
}

void add_slopes(const detail::TacticalWeights& weights, const Decisions& decisions,
                const ByPoint& harm, Gradient& gradient) {
  for (const auto& [choices, shapes, chosen] : decisions.choices) {
    const float credit = harm[index_of(choices.last)];
    const float per_weight = credit / static_cast<float>(choices.totals[choice::count - 1]);
    const auto slope_of = [&, &choices = choices, &shapes = shapes](int k) -> float& {
      return k < choice::escape
                 ? gradient.shapes[(2 * choices.mover + k / 4) * Gradient::shape_count + shapes[k]]
                 : gradient.contexts[16 * (k - choice::escape) + choices.context];
    };
    for (int k = 0; k < choice::count; ++k)
      slope_of(k) -=
          per_weight * static_cast<float>(choices.totals[k] - (k > 0 ? choices.totals[k - 1] : 0));
    slope_of(chosen) += credit;
  }
  for (const auto& [point, acceptance, is_accepted] : decisions.chances) {
    const float surprise = (is_accepted ? 1.0F : 0.0F) - static_cast<float>(*acceptance + 1) / 256;
    gradient.acceptance[acceptance - weights.acceptance[0]] += harm[index_of(point)] * surprise;
  }
}

}  // namespace

Loss add_gradient(const detail::TacticalWeights& weights, const Example& example, float draw_cost,
                  std::uint64_t seed, Gradient& gradient) {
  static std::vector<Playout> played(playouts);  // Its vectors keep their memory.
  play_out(weights, example, seed, played);
  ByPoint owners{};
  ByPoint draws{};
  for (const Playout& playout : played) {
    for (int i = 0; i < points; ++i) {
      owners[i] += playout.owners[i] / playouts;
      draws[i] += playout.draws[i] / playouts;
    }
  }

  // A playout is charged with the error that the mean of the others would not have.
  for (const Playout& playout : played) {
    ByPoint harm;
    for (int i = 0; i < points; ++i) {
      const float error = owners[i] - example.ownership[i];
      const float without = error - (playout.owners[i] - owners[i]) / (playouts - 1);
      harm[i] = std::abs(error) - std::abs(without) +
                draw_cost * (playout.draws[i] - draws[i]) / playouts;
    }
    add_slopes(weights, playout.decisions, sums_within_reach(harm), gradient);
  }

  Loss loss;
  for (int i = 0; i < points; ++i) {
    loss.error += std::abs(owners[i] - example.ownership[i]) / points;
    loss.draws += draws[i];
  }
  return loss;
}

}  // namespace hoshi::train
