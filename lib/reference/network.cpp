#include "reference/network.hpp"

#include <algorithm>
#include <cmath>

namespace hoshi::reference {
namespace {

using Channels = std::vector<double>;

/// The channels of each point of a board.
struct FeatureMap {
  BoardSize size;
  std::vector<Channels> at;
};

double activate(NetworkWeights::Activation activation, double x) {
  using enum NetworkWeights::Activation;
  if (activation == relu) return std::max(x, 0.0);
  if (activation == mish) return x * std::tanh(std::log1p(std::exp(x)));
  if (activation == silu) return x / (1 + std::exp(-x));
  return x;
}

Channels normalize(const NetworkWeights::Norm& norm, Channels values) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = activate(norm.activation, values[i] * norm.scale[i] + norm.bias[i]);
  }
  return values;
}

FeatureMap normalize(const NetworkWeights::Norm& norm, FeatureMap map) {
  for (Channels& values : map.at) values = normalize(norm, values);
  return map;
}

void add_channels(Channels& sums, const Channels& terms) {
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += terms[i];
}

/// Multiplies by the weights at one place of a filter.
Channels weigh(const NetworkWeights::Convolution& layer, const Channels& values, int place = 0) {
  Channels sums(layer.outputs);
  for (int input = 0; input < layer.inputs; ++input) {
    for (int output = 0; output < layer.outputs; ++output) {
      sums[output] +=
          values[input] * layer.weights[(place * layer.inputs + input) * layer.outputs + output];
    }
  }
  return sums;
}

Channels apply_dense(const NetworkWeights::Dense& layer, const Channels& values) {
  return normalize(layer.norm, weigh(layer.product, values));
}

FeatureMap convolve(const NetworkWeights::Convolution& layer, const FeatureMap& input) {
  const BoardSize size = input.size;
  FeatureMap output{size, std::vector(size.points(), Channels(layer.outputs))};
  for (int index = 0; index < size.points(); ++index) {
    const Point centre = size.point(index);
    for (int place = 0; place < layer.side * layer.side; ++place) {
      const Point point(centre.column() + place % layer.side - layer.side / 2,
                        centre.row() + place / layer.side - layer.side / 2);
      if (!size.contains(point)) continue;
      add_channels(output.at[index], weigh(layer, input.at[size.index(point)], place));
    }
  }
  return output;
}

/// Gives three measures of each channel. The third is the maximum, except for the value head.
Channels pool_board(const FeatureMap& map, bool for_value) {
  const std::size_t channels = map.at[0].size();
  const double excess = std::sqrt(map.size.points()) - 14;
  Channels pooled(3 * channels);
  for (std::size_t i = 0; i < channels; ++i) {
    double mean = 0;
    double most = -1;
    for (const Channels& values : map.at) {
      mean += values[i] / map.size.points();
      most = std::max(most, values[i]);
    }
    pooled[i] = mean;
    pooled[channels + i] = mean * excess / 10;
    pooled[2 * channels + i] = for_value ? mean * (excess * excess / 100 - 0.1) : most;
  }
  return pooled;
}

Channels pool_beside(const NetworkWeights::Pooling& pooling, const FeatureMap& input) {
  return pool_board(normalize(pooling.norm, convolve(pooling.convolution, input)), false);
}

FeatureMap run_block(const NetworkWeights::Block& block, const FeatureMap& input);

void add_blocks(const std::vector<NetworkWeights::Block>& blocks, FeatureMap& map) {
  for (const NetworkWeights::Block& block : blocks) {
    const FeatureMap change = run_block(block, map);
    for (std::size_t i = 0; i < map.at.size(); ++i) add_channels(map.at[i], change.at[i]);
  }
}

FeatureMap run_block(const NetworkWeights::Block& block, const FeatureMap& input) {
  const FeatureMap normalized = normalize(block.first_norm, input);
  FeatureMap middle = convolve(block.first, normalized);
  if (block.pooling) {
    const Channels offsets =
        weigh(block.pooling->to_offsets, pool_beside(*block.pooling, normalized));
    for (Channels& values : middle.at) add_channels(values, offsets);
  }
  add_blocks(block.inner, middle);
  return convolve(block.last, normalize(block.last_norm, middle));
}

}  // namespace

NetworkAnswer run_network(const NetworkWeights& network, BoardSize size,
                          std::span<const std::uint8_t> planes, std::span<const float> globals) {
  FeatureMap input{size, std::vector<Channels>(size.points())};
  for (std::size_t i = 0; i < planes.size(); ++i) {
    input.at[i % size.points()].push_back(planes[i] != 0 ? 1 : 0);
  }
  FeatureMap trunk = convolve(network.planes, input);
  const Channels bias = weigh(network.globals, {globals.begin(), globals.end()});
  for (Channels& values : trunk.at) add_channels(values, bias);
  add_blocks(network.blocks, trunk);
  const FeatureMap tip = normalize(network.policy.first_norm, trunk);

  NetworkAnswer answer;
  for (const Channels& values : run_block(network.policy, trunk).at) {
    answer.logits.push_back(values[0]);
  }
  Channels pass = pool_beside(*network.policy.pooling, tip);
  if (network.pass_hidden) pass = apply_dense(*network.pass_hidden, pass);
  answer.logits.push_back(weigh(network.pass, pass)[0]);

  const FeatureMap value = normalize(network.value_norm, convolve(network.value, tip));
  for (const Channels& values : convolve(network.ownership, value).at) {
    answer.ownership.push_back(std::tanh(values[0]));
  }

  const Channels hidden = apply_dense(network.hidden, pool_board(value, true));
  const Channels outcome = apply_dense(network.outcome, hidden);
  // Under superko and area counting, every game has a result.
  const bool always_result = globals[6] != 0 && globals[9] == 0;
  const double win = std::exp(outcome[0]);
  const double loss = std::exp(outcome[1]);
  const double total = win + loss + (always_result ? 0 : std::exp(outcome[2]));
  answer.value = (win - loss) / total;
  answer.score = apply_dense(network.scores, hidden)[2] * network.lead_unit * (win + loss) / total;
  return answer;
}

}  // namespace hoshi::reference
