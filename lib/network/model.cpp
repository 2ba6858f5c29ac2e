#include "network/model.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <utility>

namespace hoshi::detail::network {
namespace {

using kernels::window_area;
using kernels::window_side;
using Convolution = NetworkWeights::Convolution;

/// Training leaves some weights so small that their products are subnormal, which is slow.
float unless_negligible(float weight) { return std::abs(weight) < 1e-20F ? 0 : weight; }

/// The weights from one input to a panel of outputs, at one place of a filter.
using PanelOfWeights = std::array<float, panel_lanes>;

PanelOfWeights weights_at(const Convolution& layer, int place, int input, int panel) {
  PanelOfWeights weights{};
  if (input >= layer.inputs) return weights;
  const int first = panel * panel_lanes;
  const float* const from = &layer.weights[(place * layer.inputs + input) * layer.outputs + first];
  std::transform(from, from + std::min(panel_lanes, layer.outputs - first), weights.begin(),
                 unless_negligible);
  return weights;
}

constexpr double near_node = kernels::near_node;
constexpr double far_node = kernels::far_node;
constexpr std::array finite_nodes{0.0, near_node, -near_node, far_node, -far_node};

/// For each node, the product of its distances from the other finite ones.
constexpr auto filter_divisors = [] {
  std::array<double, window_side> divisors{};
  divisors.fill(1);
  for (std::size_t i = 0; i < finite_nodes.size(); ++i) {
    for (const double other : finite_nodes) {
      if (other != finite_nodes[i]) divisors[i] *= finite_nodes[i] - other;
    }
  }
  return divisors;
}();

/// Returns a + bx + cx² at each node. The products are exact as doubles, so it does not matter
/// whether the compiler fuses them with the sums.
std::array<PanelOfWeights, window_side> transform_line(const PanelOfWeights& a,
                                                       const PanelOfWeights& b,
                                                       const PanelOfWeights& c) {
  std::array<PanelOfWeights, window_side> line;
  for (std::size_t node = 0; node < finite_nodes.size(); ++node) {
    const double x = finite_nodes[node];
    for (int i = 0; i < panel_lanes; ++i) {
      line[node][i] = static_cast<float>(a[i] + x * b[i] + x * x * c[i]);
    }
  }
  line.back() = c;
  return line;
}

void write_weights(const PanelOfWeights& weights, double factor, float* to) {
  for (int i = 0; i < panel_lanes; ++i) to[i] = static_cast<float>(weights[i] * factor);
}

/// Writes the transformed 3×3 filters from one input to a panel of outputs, a place in each matrix.
void write_window(const Convolution& layer, int input, int panel, std::size_t matrix, float* to) {
  const auto at = [&](int place) { return weights_at(layer, place, input, panel); };
  const auto top = transform_line(at(0), at(1), at(2));
  const auto middle = transform_line(at(3), at(4), at(5));
  const auto bottom = transform_line(at(6), at(7), at(8));
  for (int column = 0; column < window_side; ++column) {
    const auto line = transform_line(top[column], middle[column], bottom[column]);
    for (int row = 0; row < window_side; ++row) {
      write_weights(line[row], 1 / (filter_divisors[row] * filter_divisors[column]),
                    to + (row * window_side + column) * matrix);
    }
  }
}

/// Arranges layers in memory that it adds to `storage`.
class Packer {
 public:
  explicit Packer(std::vector<Panels>& storage) : storage_(storage) {}

  Model::Norm norm(const NetworkWeights::Norm& norm) {
    const int channels = static_cast<int>(norm.scale.size());
    return {channels,
            {.panels = panels_for(channels),
             .activation = static_cast<kernels::Activation>(norm.activation),
             .scale = storage_.emplace_back().assign(norm.scale),
             .bias = storage_.emplace_back().assign(norm.bias)}};
  }

  /// The outputs of each part begin a new panel. A part may be null, and the first is not.
  kernels::Layer layer(const NetworkWeights::Norm& before,
                       std::initializer_list<const Convolution*> parts) {
    kernels::Layer layer{norm(before).kernel, (*parts.begin())->side};
    for (const Convolution* part : parts)
      layer.output_panels += part ? panels_for(part->outputs) : 0;

    const int inputs = layer.norm.panels * panel_lanes;
    const std::size_t matrix = std::size_t{panel_lanes} * inputs * layer.output_panels;
    float* to = storage_.emplace_back().reserve(layer.side == 1 ? matrix : window_area * matrix);
    layer.weights = to;
    for (const Convolution* part : parts) {
      for (int panel = 0; part && panel < panels_for(part->outputs); ++panel) {
        for (int input = 0; input < inputs; ++input, to += panel_lanes) {
          if (layer.side == 1) {
            write_weights(weights_at(*part, 0, input, panel), 1, to);
          } else {
            write_window(*part, input, panel, matrix, to);
          }
        }
      }
    }
    return layer;
  }

  /// A layer that takes its inputs as they are.
  kernels::Layer product(const Convolution& part) {
    return layer({std::vector<float>(part.inputs, 1), std::vector<float>(part.inputs)}, {&part});
  }

  kernels::InputLayer input_layer(const Convolution& layer) {
    const int area = layer.side * layer.side;
    const int panels = panels_for(layer.outputs);
    float* const weights =
        storage_.emplace_back().reserve(layer.inputs * area * panels * panel_lanes);
    float* to = weights;
    for (int plane = 0; plane < layer.inputs; ++plane) {
      for (int place = 0; place < area; ++place) {
        for (int panel = 0; panel < panels; ++panel, to += panel_lanes) {
          write_weights(weights_at(layer, place, plane, panel), 1, to);
        }
      }
    }
    return {layer.inputs, layer.side, panels, weights};
  }

  /// `beside` is a further convolution of the block's normalised input.
  Model::Block block(const NetworkWeights::Block& from, const Convolution* beside = nullptr) {
    Model::Block packed;
    const auto& pooling = from.pooling;
    packed.first =
        layer(from.first_norm, {&from.first, pooling ? &pooling->convolution : nullptr, beside});
    if (pooling) packed.pooling = {norm(pooling->norm), product(pooling->to_offsets)};
    for (const auto& inner : from.inner) packed.inner.push_back(block(inner));
    packed.last = layer(from.last_norm, {&from.last});
    return packed;
  }

 private:
  std::vector<Panels>& storage_;
};

}  // namespace

Model::Model(NetworkWeights weights)
    : name(std::move(weights.name)),
      outcome_bias(weights.outcome.norm.bias),
      lead_bias(weights.scores.norm.bias[2]),
      lead_unit(weights.lead_unit) {
  Packer pack(storage);
  planes = pack.input_layer(weights.planes);
  globals = pack.product(weights.globals);
  for (auto& block : weights.blocks) blocks.push_back(pack.block(std::exchange(block, {})));

  policy = pack.block(weights.policy, &weights.value);
  if (const auto& before = weights.pass_hidden) {
    pass = {pack.product(before->product), pack.layer(before->norm, {&weights.pass})};
  } else {
    pass = {pack.product(weights.pass)};
  }

  value_norm = pack.norm(weights.value_norm);
  ownership = pack.layer(weights.value_norm, {&weights.ownership});
  hidden = pack.product(weights.hidden.product);
  verdict = pack.layer(weights.hidden.norm, {&weights.outcome.product, &weights.scores.product});
}

}  // namespace hoshi::detail::network
