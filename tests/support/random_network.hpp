// Small networks and inputs from a seed. They have the same bits on every architecture.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "core/network_weights.hpp"
#include "core/random.hpp"
#include "hoshi/point.hpp"

namespace hoshi {

struct NetworkShape {
  int version = 8;  ///< From 11 on it has every activation, and from 15 on a layer for the pass.
  int channels = 8;
  int first_side = 3;
  bool nested = false;
};

/// A plain block and a pooling block, and if asked for, a bottleneck around two more. The numbers
/// of channels within them differ, and few fill their panels.
class RandomNetwork {
  using Weights = detail::NetworkWeights;

 public:
  static Weights of(NetworkShape shape, std::uint64_t seed = 1) {
    return RandomNetwork(shape, seed).network();
  }

 private:
  RandomNetwork(NetworkShape shape, std::uint64_t seed) : shape_(shape), random_(seed) {}

  std::vector<float> floats(int count, float middle, float radius) {
    std::vector<float> values(count);
    for (float& value : values) {
      value = std::fma(static_cast<float>(random_.below(2048)) - 1024, radius / 1024, middle);
    }
    return values;
  }

  Weights::Convolution convolution(int side, int inputs, int outputs) {
    const int terms = side * side * inputs;
    return {side, inputs, outputs,
            floats(terms * outputs, 0, 2 / std::sqrt(static_cast<float>(terms)))};
  }

  Weights::Activation activation() {
    return shape_.version < 11 ? Weights::Activation::relu
                               : static_cast<Weights::Activation>(++activations_ % 4);
  }

  Weights::Norm norm(int channels) {
    return {floats(channels, 0.75F, 0.25F), floats(channels, 0, 0.5F), activation()};
  }

  Weights::Dense dense(int inputs, int outputs, Weights::Activation after = {}) {
    return {convolution(1, inputs, outputs),
            {std::vector<float>(outputs, 1), floats(outputs, 0, 0.5F), after}};
  }

  Weights::Block block(int side, int inputs, int middle, int pooled, int outputs) {
    Weights::Block made{norm(inputs), convolution(side, inputs, middle), {}, {},
                        norm(middle), convolution(side, middle, outputs)};
    if (pooled > 0) {
      made.pooling = {convolution(side, inputs, pooled), norm(pooled),
                      convolution(1, 3 * pooled, middle)};
    }
    return made;
  }

  std::vector<Weights::Block> two_blocks(int width) {
    return {block(3, width, width, 0, width), block(3, width, width / 2 + 1, width / 3 + 1, width)};
  }

  Weights network() {
    const int width = shape_.channels;
    const int policies = shape_.version == 16 ? 4 : shape_.version >= 12 ? 2 : 1;
    Weights made{"random", convolution(shape_.first_side, 22, width), convolution(1, 19, width),
                 two_blocks(width)};
    if (shape_.nested) {
      made.blocks.push_back(block(1, width, width / 2 + 1, 0, width));
      made.blocks.back().inner = two_blocks(width / 2 + 1);
    }
    const int head = width / 4 + 2;
    made.policy = block(1, width, head, head + 1, policies);
    if (shape_.version >= 15) made.pass_hidden = dense(3 * (head + 1), head, activation());
    made.pass = convolution(1, made.pass_hidden ? head : 3 * (head + 1), policies);
    made.value = convolution(1, width, head + 2);
    made.value_norm = norm(head + 2);
    made.ownership = convolution(1, head + 2, 1);
    made.hidden = dense(3 * (head + 2), width, activation());
    made.outcome = dense(width, 3);
    made.scores = dense(width, shape_.version == 8 ? 4 : 6);
    made.lead_unit = shape_.version >= 13 ? 12.5F : 20;
    return made;
  }

  NetworkShape shape_;
  detail::Random random_;
  int activations_ = 0;
};

/// Inputs that need not be a position: a plane is set at about a quarter of the points.
struct RandomInputs {
  RandomInputs(BoardSize size, std::size_t count, std::uint64_t seed)
      : planes(count * 22 * size.points()), globals(count * 19) {
    detail::Random random(seed);
    for (std::uint8_t& bit : planes) bit = random.below(4) == 0 ? 1 : 0;
    for (float& value : globals) value = static_cast<float>(random.below(2)) / 2;
  }

  std::vector<std::uint8_t> planes;
  std::vector<float> globals;
};

inline std::uint64_t signature_of(std::span<const float> values, std::uint64_t signature = 0) {
  for (const float value : values) {
    signature = detail::mix(signature + std::bit_cast<std::uint32_t>(value) + 1);
  }
  return signature;
}

}  // namespace hoshi
